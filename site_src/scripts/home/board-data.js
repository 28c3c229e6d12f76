import { all } from "./elements.js";

/**
 * A board as its table shows it, with what sceneboard/site/home/board_data.py adds. Figures are already text.
 * @typedef {object} Entry
 * @property {HTMLElement} row In the table.
 * @property {Record<string, Element>} cells By column.
 * @property {string} label
 * @property {string} address Where its score leads, or "".
 * @property {string} provider
 * @property {boolean} open
 * @property {string} score At full precision.
 * @property {string} barText
 * @property {number[]} bar Length, start and the whisker's ends, in percent.
 * @property {Record<string, number[]>} partBars By column.
 * @property {Record<string, string>} costs By statistic.
 * @property {string} costNote
 * @property {Record<string, string>} dominators By statistic: in hexadecimal, with a bit for each row.
 *
 * @typedef {object} BoardData
 * @property {string} metric
 * @property {Record<string, string>} parts By column, the labels of the sub-scores that tooltips list.
 * @property {Record<string, (number | null)[]>} orders By column, each row's place from the least figure.
 * @property {Entry[]} entries
 */

/** @template T @param {string[]} keys @param {ArrayLike<T>} values */
const keyed = (keys, values) => Object.fromEntries(keys.map((key, at) => [key, values[at]]));

/** The ids of a table's columns, from left to right. @param {Element} parent */
export const columnsOf = (parent) => all(parent, "[data-column]").map(({ dataset }) => dataset.column ?? "");

/** @param {Element} board @returns {BoardData} */
export function readBoardData(board) {
  const data = JSON.parse(board.querySelector(":scope > script")?.textContent ?? "");
  const columns = all(board, ".ranking").flatMap(columnsOf);
  const entries = all(board, ".ranking tbody tr").map((row, at) => {
    const [label, id, provider, open, score, barText, bar, partBars, costs, costNote, dominators] =
      data.rows[at];
    row.dataset.row = String(at);
    return {
      row,
      cells: keyed(columns, row.children),
      label,
      address: data.address && `${data.address}&${new URLSearchParams({ models: id || label })}`,
      provider: data.texts[provider],
      open: Boolean(open),
      score,
      barText,
      bar,
      partBars: keyed(data.charted, partBars),
      costs: keyed(data.statistics, costs),
      costNote: data.texts[costNote],
      dominators: keyed(data.statistics, dominators),
    };
  });
  return { metric: data.metric, parts: data.parts, orders: data.orders, entries };
}

/** @param {BoardData} data @param {number} row @returns {import("../ui/tooltip.js").Tip} */
export function describeRow(data, row) {
  const entry = data.entries[row];
  const shown = (/** @type {string} */ column) => entry.cells[column]?.textContent?.trim() ?? "";
  const costs = Object.entries(entry.costs)
    .filter(([, text]) => text)
    .map(([statistic, text]) => [`Cost, ${statistic}`, text]);
  return {
    title: entry.label,
    subtitle: [entry.provider, entry.open && "open weights"].filter(Boolean).join(" · "),
    facts: [
      [data.metric, entry.score],
      ["95% interval", shown("interval")],
      ["Rank", shown("rank").replace("(", "(could be ").replace("–", " to ")],
      ...Object.entries(data.parts).map(([column, label]) => [label, shown(column)]),
      ...costs,
    ].filter(([, text]) => text),
    notes: [costs.length ? entry.costNote : `No cost. ${entry.costNote}`].filter(Boolean),
  };
}
