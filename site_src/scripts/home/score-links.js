import { itemForKey } from "../ui/keys.js";
import { headingsOf } from "./board-data.js";
import { all, rowOf } from "./elements.js";

/**
 * Makes each score and sub-score a link to the explorer, which needs scripts too. In the HTML these links
 * would double a table's weight. Sub-scores are no tab stops: Left and Right lead to them from the score.
 * @param {HTMLElement} table
 * @param {import("./board-data.js").Entry[]} entries
 */
export function linkScores(table, entries) {
  const headings = headingsOf(table);
  for (const row of all(table, "tbody tr")) {
    for (const [at, heading] of headings.entries()) {
      const cell = row.children[at];
      if (!heading.matches("[data-column=score], .part") || cell.matches(".absent, :has(a)")) continue;
      const { group } = heading.dataset;
      const href = entries[rowOf(row)].address + (group ? `&group=${encodeURIComponent(group)}` : "");
      const link = Object.assign(document.createElement("a"), { href });
      if (heading.matches(".part")) link.tabIndex = -1;
      // The bar and the footnotes are no part of the figure.
      link.append(...[...cell.childNodes].filter(({ nodeName }) => !["I", "SUP"].includes(nodeName)));
      cell.insertBefore(link, cell.querySelector("sup"));
    }
  }
  table.addEventListener("keydown", (event) => {
    const link = /** @type {HTMLElement} */ (event.target);
    const row = link.matches("td a") && link.closest("tr");
    if (row) itemForKey(event, all(row, "td:not([hidden]) a"), link)?.focus();
  });
}
