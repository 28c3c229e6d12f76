// Draws a column as bars or dots, at the positions that the build worked out.

import { element } from "../shared/elements.js";
import { headingsOf, keyOf } from "./board-data.js";
import { all } from "./elements.js";

/** @typedef {import("./board-data.js").ShownBoard} ShownBoard */

/**
 * The table's plot follows the column that ranks the rows. Only the score has whiskers.
 * @param {ShownBoard} data
 * @param {string} key
 */
export function drawPlot({ table, columns, entries }, key) {
  const { plot } = columns[key];
  const [axis] = all(table, ".plot-axis");
  if (!plot || !axis) return;
  table.dataset.form = plot.form;
  table.style.setProperty("--zero", String(plot.zero));
  const ticks = plot.ticks.map(([at, text]) => element("span", { style: `--at: ${at}` }, text));
  axis.replaceChildren(element("em", {}, key === "score" ? "" : plot.title), ...ticks);
  for (const [row, { cells }] of entries.entries()) {
    for (const mark of all(cells.score, "i")) {
      mark.hidden = plot.at[row] === null;
      mark.style.setProperty("--at", String(plot.at[row]));
    }
  }
}

/** Fills a grid that has only its headings, from the table's rows. @param {HTMLElement} grid @param {ShownBoard} data */
export function fillBarGrid(grid, { entries, columns }) {
  const keys = headingsOf(grid).slice(1).map(keyOf);
  const rows = entries.map(({ row, cells }, at) => {
    const copy = /** @type {HTMLElement} */ (row.cloneNode());
    copy.append(cells.model.cloneNode(true));
    copy.querySelector(".tag")?.remove();
    for (const key of keys) {
      const cell = copy.appendChild(element("td", {}, ...cells[key].cloneNode(true).childNodes));
      const { plot } = columns[key];
      cell.className = cells[key].className;
      const end = plot?.at[at] ?? null;
      if (!plot || end === null) continue;
      cell.style.cssText = `--start:${Math.min(plot.zero, end)};--length:${Math.abs(end - plot.zero)}`;
    }
    return copy;
  });
  grid.querySelector("tbody")?.append(...rows);
}
