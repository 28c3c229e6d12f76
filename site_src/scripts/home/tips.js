// What a tooltip says of a model.

import { textsOf } from "./board-data.js";
import { all } from "./elements.js";

/** @import { ShownBoard } from "./board-data.js" */

/**
 * A cell's figure with its unit and without its footnotes, in more digits if the table shows few.
 * @param {ShownBoard} data
 * @param {number} row
 * @param {string} key
 */
export function figureOf(data, row, key) {
  const cell = /** @type {HTMLElement | undefined} */ (data.entries[row].cells[key]?.cloneNode(true));
  if (!cell || cell.matches(".absent")) return "";
  for (const aside of all(cell, "sup, small")) aside.remove();
  const column = data.columns[key];
  return `${column?.finer?.[row] || cell.textContent?.trim()} ${column?.unit ?? ""}`.trim();
}

/**
 * A model's tooltip.
 * @param {ShownBoard} data
 * @param {number} row
 * @param {string[]} [charted] Columns to list whether or not they usually are.
 * @returns {import("../ui/tooltip.js").Tip}
 */
export function describeRow(data, row, charted = []) {
  const entry = data.entries[row];
  const { score, ...others } = data.columns;
  const listed = Object.keys(others).filter((key) => others[key].inTooltip || charted.includes(key));
  return {
    title: entry.label,
    subtitle: [entry.provider, entry.open && "open weights"].filter(Boolean).join(" · "),
    facts: [
      [score.name, `${data.scores[row]} ${score.unit}`.trim()],
      ["95% interval", figureOf(data, row, "interval")],
      ["Gap to leader", figureOf(data, row, "gap")],
      ["Its 95% interval", entry.row.querySelector(".gap small")?.textContent ?? ""],
      ["Rank", entry.rank.replace("(", "(could be ").replace("–", " to ")],
      ...listed.map((key) => [others[key].name, figureOf(data, row, key)]),
    ].filter(([, text]) => text),
    notes: textsOf(data.notes, row),
  };
}
