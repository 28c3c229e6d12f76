import { itemForKey } from "../ui/keys.js";
import { all, rowOf } from "./elements.js";

/**
 * Makes each sub-score a link to where its row's score leads. In the HTML these links would double a
 * table's weight. They are no tab stops: Left and Right lead to them from the row's score.
 * @param {HTMLElement} table
 * @param {string[]} addresses By row.
 */
export function linkSubScores(table, addresses) {
  const groups = all(table, "thead tr:last-child th").map((heading) => heading.dataset.group);
  for (const cell of all(table, "td:is(.part, [style]):not(:has(a))")) {
    const group = groups[/** @type {HTMLTableCellElement} */ (cell).cellIndex];
    const href = addresses[rowOf(cell)] + (group ? `&group=${encodeURIComponent(group)}` : "");
    const link = Object.assign(document.createElement("a"), { href, tabIndex: -1 });
    link.append(...cell.childNodes);
    cell.append(link);
  }
  table.addEventListener("keydown", (event) => {
    const link = /** @type {HTMLElement} */ (event.target);
    const row = link.matches("td a") && link.closest("tr");
    if (row) itemForKey(event, all(row, "td a"), link)?.focus();
  });
}
