import { attachTooltip } from "../ui/tooltip.js";
import { describeRow, readBoardData } from "./board-data.js";
import { all, rowOf } from "./elements.js";
import { startFilters } from "./filters.js";
import { refreshFold } from "./fold.js";
import { drawFrontier, nearestPoint, startPareto } from "./pareto.js";
import { startSorting } from "./sorting.js";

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
  linkSubScores(board);

  startFilters(board, data.entries, (shown) => {
    for (const element of all(board, "[data-row]")) element.toggleAttribute("hidden", !shown[rowOf(element)]);
    for (const frame of frames) drawFrontier(frame, data.entries, shown);
    for (const message of all(board, ".no-match")) message.hidden = shown.includes(true);
    all(board, ".fold").forEach(refreshFold);
  });
}

/**
 * A sub-score leads where its row's score does. Real links would add a tab stop for every cell.
 * @param {HTMLElement} board
 */
function linkSubScores(board) {
  board.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLTableCellElement && target.matches(".explorable td:is(.part, [style])")))
      return;
    if (getSelection()?.toString()) return;
    const [score] = all(board, `.bars [data-row="${rowOf(target)}"] a.value`);
    const heading = target.closest("table")?.tHead?.lastElementChild?.children[target.cellIndex];
    const group = heading?.getAttribute("data-group");
    location.assign(score.getAttribute("href") + (group ? `&group=${encodeURIComponent(group)}` : ""));
  });
}
