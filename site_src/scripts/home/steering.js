// All that a board does once a reader turns to it: filters, columns, order, charts and tooltips.

import { attachTooltip } from "../ui/tooltip.js";
import { fillBarGrid } from "./bars.js";
import { startCharts } from "./charts.js";
import { startColumns } from "./columns.js";
import { all, rowOf } from "./elements.js";
import { startFilters } from "./filters.js";
import { refreshFold } from "./fold.js";
import { startRanking } from "./ranking.js";
import { linkScores } from "./score-links.js";
import { homeState } from "./state.js";
import { describeRow } from "./tips.js";

/**
 * @typedef {object} Part
 * @property {(view: import("./state.js").View) => void} show Draws it, from the view alone.
 * @property {(target: Element) => void} [press] Hears each click on the board, and may change the state.
 */

/**
 * @param {HTMLElement} board
 * @param {import("./board-data.js").ShownBoard} data
 * @returns {(target: Element) => void} Answers a click on the board.
 */
export function startSteering(board, data) {
  for (const grid of all(board, ".bar-grid")) {
    fillBarGrid(grid, data);
    if (data.address) linkScores(grid, data.entries);
  }
  const parts = [startFilters, startColumns, startRanking, startCharts].map((start) => start(board, data));
  homeState.watch((view) => {
    // A board behind a tab waits to be chosen, since drawing it may fetch its chart.
    if (board.closest("[hidden]")) return;
    for (const part of parts) part.show(view);
    all(board, ".fold").forEach(refreshFold);
  });
  attachTooltip(data.table, "tbody :is(th + td, td:last-child)", (cell) => describeRow(data, rowOf(cell)));
  return (target) => {
    for (const part of parts) part.press?.(target);
  };
}
