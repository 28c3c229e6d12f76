// Models by cases. The grid holds only the cells in view; this module feeds it and adds the controls.

import { groupSizes, orderCases } from "../shared/case-order.js";
import { counted, element } from "../shared/elements.js";
import { modelName } from "../shared/figures.js";
import { orderControls } from "../shared/order-controls.js";
import { segmented } from "../shared/segmented.js";
import { HeatGrid } from "./heat-grid.js";
import { ALWAYS_WIDE } from "./heat-layout.js";
import { heatLegend } from "./heat-legend.js";
import { heatOverview } from "./heat-overview.js";
import { HeatTiles } from "./heat-tiles.js";
import { loadRecord } from "./selection.js";
import { change, MOST_MODELS, OF_ONE_CASE, recordSoon } from "./state.js";

/** @import {ExplorerIndex} from "../types/site-explorer-data.js" */
/** @import {State} from "./state.js" */

const CELLS = [
  { id: "scores", label: "Scores" },
  { id: "compact", label: "Compact" },
];
/** There, no pointer can rest on a cell to read its score. */
const PHONE = "(width < 640px), (hover: none)";

/** @type {import("./state.js").View} */
export async function heatMap(track, asked) {
  // 1. Order the cases, and fetch the first that will be in sight.
  const { order, worst, best } = track.heatMap;
  const record = await loadRecord(track, asked.sort);
  const cases = orderCases(track, asked, record, order);
  const isFew = cases.length <= ALWAYS_WIDE;
  const usualCells = record || matchMedia(PHONE).matches ? "scores" : "compact";
  const cells = CELLS.find(({ id }) => id === asked.cells)?.id ?? usualCells;
  const place = readPlace(asked.at) ?? firstPlace(track, asked, cases, !record && !isFew);
  const tiles = new HeatTiles(track);
  await tiles.load(cases[Math.min(Math.floor(place[0]), cases.length - 1)]);

  // 2. The grid.
  const grid = new HeatGrid({
    label: `${track.metric} of each model on each case`,
    rowCount: track.models.length,
    columnCount: cases.length,
    showsScores: isFew || cells === "scores",
    longestHeading: Math.max(...track.models.map(({ label }) => label.length)),
    longestColumnName: track.cases.names.reduce((most, name) => Math.max(most, name.length), 0),
    longestScore: Math.max(worst.length, best.length),
    rowHeading: (row, lines) => [
      element("small", {}, track.models[row].rank ?? "–", " "),
      modelName(track.models[row], lines),
    ],
    isChosen: (row) => [asked.sort, ...asked.models].includes(track.models[row].id),
    columnName: (column) => track.cases.names[cases[column]],
    cell: (row, column) => tiles.cell(row, cases[column]),
    tip(row, column) {
      const result = tiles.cell(row, cases[column]);
      return (
        result && {
          title: track.models[row].label,
          subtitle: track.cases.names[cases[column]],
          facts: result.score ? [[track.metric, result.score]] : [],
          notes: [result.status.reason, track.models[row].provenance ?? ""].filter(Boolean),
        }
      );
    },
    moved: (now) => recordSoon({ at: now.map((number) => Number(number.toFixed(2))).join(",") }),
    open(row, column) {
      const models = [...new Set([track.models[row].id, ...asked.models])].slice(0, MOST_MODELS);
      change({ ...OF_ONE_CASE, view: "", at: "", case: track.cases.ids[cases[column]], models });
    },
  });
  tiles.onChange = () => grid.redraw();

  // 3. What stands above it.
  const heading = element(
    "div",
    {},
    element("h2", {}, `${track.metric} on every case`),
    element("p", { class: "muted" }, summary(track, asked, cases.length)),
  );
  // A new order starts at its start, and not at the case that the reader came from.
  const reorder = (/** @type {Partial<State>} */ changes) =>
    change({ ...changes, ...OF_ONE_CASE, at: "", case: "" });
  const tools = element(
    "div",
    { class: "heat-tools" },
    order.length > 1 && orderControls(track, asked, reorder, { usual: "Easiest first" }),
    !isFew && segmented("Cells", CELLS, cells, (id) => change({ cells: id })),
  );
  const top = element("div", { class: "heat-top" }, heading, heatLegend(track.heatMap));
  const columns = cases.map((position) => tiles.columnOf(position));
  const overview = !isFew && heatOverview(track.heatMap, columns, grid);
  const content = element("div", { class: "heat-map" }, top, tools, overview, grid.element, tiles.trouble);
  return {
    settled: {},
    draw(mount) {
      mount(content);
      grid.fitTo(top, place);
    },
  };
}

/** @param {string} text */
function readPlace(text) {
  const numbers = text.split(",").map(Number.parseFloat);
  return numbers.length === 4 && numbers.every((number) => number >= 0) ? numbers : null;
}

/**
 * At the case that the reader came from, or else where the models first differ widely, or else at the start.
 * @param {ExplorerIndex} track
 * @param {State} asked
 * @param {number[]} cases
 * @param {boolean} maySkip Whether to pass over the cases that every model finds easy.
 */
function firstPlace({ heatMap: { order, firstContested }, cases: { ids } }, asked, cases, maySkip) {
  const skipped = new Set(order.slice(0, maySkip ? firstContested : 0));
  const named = cases.indexOf(ids.indexOf(asked.case));
  const column =
    named >= 0
      ? named
      : Math.max(
          0,
          cases.findIndex((at) => !skipped.has(at)),
        );
  return [column, 0, column, 0];
}

/**
 * @param {ExplorerIndex} track
 * @param {State} asked
 * @param {number} count Of the cases shown.
 */
function summary({ models, cases }, { group, sort, order }, count) {
  const sorter = models.find(({ id }) => id === sort);
  const first = sorter
    ? `from the ${order === "worst" ? "worst" : "best"} score of ${sorter.label}`
    : "the easiest first";
  const where = groupSizes(cases).has(group) ? ` in ${group}` : "";
  return `${counted(models.length, "model")} in rank order on ${counted(count, "case")}${where}, ${first}. A cell opens its case.`;
}
