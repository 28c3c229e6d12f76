import { attachTooltip } from "../ui/tooltip.js";
import { completeBars, fillBarGrid } from "./bars.js";
import { describeRow, readBoardData } from "./board-data.js";
import { all, rowOf } from "./elements.js";
import { startFilters } from "./filters.js";
import { refreshFold } from "./fold.js";
import { labelFilteredPoints } from "./late-labels.js";
import { drawFrontier, linkPoints, nearestPoint, startPareto } from "./pareto.js";
import { linkScores } from "./score-links.js";
import { startSorting } from "./sorting.js";

/** @param {HTMLElement} board */
export function startBoard(board) {
  const data = readBoardData(board);
  const describe = (/** @type {Element} */ element) => describeRow(data, rowOf(element));
  const frames = all(board, ".pareto-frame");
  const { entries } = data;
  if (!entries.length) return;

  for (const list of all(board, ".bars ol")) completeBars(list, entries);
  for (const grid of all(board, ".bar-grid")) fillBarGrid(grid, entries);
  for (const list of all(board, ".bars ol")) attachTooltip(list, "li", describe);
  for (const body of all(board, ".ranking tbody")) attachTooltip(body, "th + td, td:last-child", describe);
  for (const frame of frames) attachTooltip(frame, ".point", describe, (event) => nearestPoint(frame, event));
  for (const figure of all(board, ".pareto")) startPareto(figure, entries);
  for (const table of all(board, ".ranking")) startSorting(table, data);

  if (entries[0].address) {
    for (const table of all(board, "table")) linkScores(table, entries);
    for (const frame of frames) linkPoints(frame, entries);
  }

  for (const frame of frames) new ResizeObserver(() => labelFilteredPoints(frame, entries)).observe(frame);

  startFilters(board, entries, (shown) => {
    for (const element of all(board, "[data-row]")) element.toggleAttribute("hidden", !shown[rowOf(element)]);
    for (const message of all(board, ".no-match")) message.hidden = shown.includes(true);
    for (const frame of frames) {
      drawFrontier(frame, entries, shown);
      labelFilteredPoints(frame, entries);
    }
    all(board, ".fold").forEach(refreshFold);
  });
}
