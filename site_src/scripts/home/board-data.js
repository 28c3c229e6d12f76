/**
 * What sceneboard/site/home/boards.py writes into each board. Every figure is already text.
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} provider
 * @property {boolean} open
 * @property {string} rank
 * @property {string} score
 * @property {string} interval
 * @property {string[]} parts
 * @property {Record<string, string>} costs By statistic.
 * @property {string} costNote
 * @property {Record<string, number[]>} dominators Positions of rows, by statistic.
 * @typedef {{metric: string, parts: string[], entries: Entry[]}} BoardData
 */

/** @param {Element} board @returns {BoardData} */
export function readBoardData(board) {
  const { metric, parts, rows } = JSON.parse(board.querySelector(":scope > script")?.textContent ?? "");
  return { metric, parts, entries: rows.map(entryFrom) };
}

/** @param {any[]} row @returns {Entry} */
function entryFrom([label, provider, open, rank, score, interval, parts, costs, costNote, dominators]) {
  return { label, provider, open: Boolean(open), rank, score, interval, parts, costs, costNote, dominators };
}

/** @param {BoardData} data @param {number} row @returns {import("../ui/tooltip.js").Tip} */
export function describeRow(data, row) {
  const entry = data.entries[row];
  const costs = Object.entries(entry.costs).map(([statistic, text]) => [`Cost, ${statistic}`, text]);
  return {
    title: entry.label,
    subtitle: [entry.provider, entry.open && "open weights"].filter(Boolean).join(" · "),
    facts: [
      [data.metric, entry.score],
      ["95% interval", entry.interval],
      ["Rank", entry.rank],
      ...data.parts.map((label, at) => [label, entry.parts[at]]),
      ...costs,
    ].filter(([, text]) => text),
    notes: [costs.length ? entry.costNote : `No cost. ${entry.costNote}`].filter(Boolean),
  };
}
