import { all } from "./elements.js";

/** @import { BoardData } from "../types/site-home-board-data.js" */

/**
 * One model, and where it stands in the page.
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} provider
 * @property {boolean} open
 * @property {HTMLElement} row In the table.
 * @property {Record<string, HTMLElement>} cells By column.
 * @property {string} rank As the page first shows it, with its range.
 * @property {string} address Where its score leads, or "".
 *
 * @typedef {BoardData & { table: HTMLElement, entries: Entry[] }} ShownBoard
 */

/** A table's headings, from left to right. @param {Element} table */
export const headingsOf = (table) => all(table, "[data-column]");

/** @param {HTMLElement} heading */
export const keyOf = (heading) => heading.dataset.column ?? "";

/** @param {Record<string, number[]>} rowsByText @param {number} row */
export const textsOf = (rowsByText, row) =>
  Object.keys(rowsByText).filter((text) => rowsByText[text].includes(row));

/** Joins a board's data to the rows of its table, if it has one. @param {Element} board @returns {ShownBoard | null} */
export function readBoardData(board) {
  /** @type {BoardData | null} */
  const data = JSON.parse(board.querySelector(":scope > script[type='application/json']")?.textContent ?? "");
  const [table] = all(board, ".ranking");
  if (!data || !table) return null;
  const keys = headingsOf(table).map(keyOf);
  const entries = all(table, "tbody tr").map((row, at) => {
    row.dataset.row = String(at);
    const label = data.labels[at];
    const cells = Object.fromEntries(all(row, ":scope > *").map((cell, place) => [keys[place], cell]));
    return {
      label,
      provider: textsOf(data.providers, at)[0] ?? "",
      open: data.open.includes(at),
      row,
      cells,
      rank: cells.rank?.textContent?.trim() ?? "",
      address: data.address && `${data.address}&${new URLSearchParams({ models: data.ids[at] || label })}`,
    };
  });
  // The address may name any column, even "constructor".
  return { ...data, columns: Object.assign(Object.create(null), data.columns), table, entries };
}
