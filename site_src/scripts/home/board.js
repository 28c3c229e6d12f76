import { attachTooltip } from "../ui/tooltip.js";
import { describeRow, readBoardData } from "./board-data.js";
import { all, rowOf } from "./elements.js";
import { startFilters } from "./filters.js";
import { refreshFold } from "./fold.js";
import { drawFrontier, linkPoints, nearestPoint, startPareto } from "./pareto.js";
import { startSorting } from "./sorting.js";
import { linkSubScores } from "./sub-scores.js";

/** @param {HTMLElement} board */
export function startBoard(board) {
  const data = readBoardData(board);
  const describe = (/** @type {Element} */ element) => describeRow(data, rowOf(element));
  const frames = all(board, ".pareto-frame");

  for (const list of all(board, ".bars ol")) attachTooltip(list, "li", describe);
  for (const body of all(board, ".ranking tbody")) attachTooltip(body, ".score, .cost", describe);
  for (const frame of frames) attachTooltip(frame, ".point", describe, (event) => nearestPoint(frame, event));
  all(board, ".pareto").forEach(startPareto);
  for (const table of all(board, ".ranking")) startSorting(table, data.entries);

  const addresses = all(board, ".bars a.value").map((link) => link.getAttribute("href") ?? "");
  if (addresses.length) {
    for (const table of all(board, "table")) linkSubScores(table, addresses);
    for (const frame of frames) linkPoints(frame, addresses);
  }

  startFilters(board, data.entries, (shown) => {
    for (const element of all(board, "[data-row]")) element.toggleAttribute("hidden", !shown[rowOf(element)]);
    for (const frame of frames) drawFrontier(frame, data.entries, shown);
    for (const message of all(board, ".no-match")) message.hidden = shown.includes(true);
    all(board, ".fold").forEach(refreshFold);
  });
}
