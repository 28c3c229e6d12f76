// Draws scores as bars from zero or, where those would all look alike, as dots on a line that fits them.

import { element } from "../shared/elements.js";
import { scoreAt } from "../shared/results.js";

/** @import {CaseEntry, ExplorerIndex} from "../types/site-explorer-data.js" */

/**
 * @typedef {object} Scale
 * @property {"bars" | "dots"} form
 * @property {number[]} span The values at its two ends.
 * @property {string} note What a reader must know of it; empty for bars.
 */

/**
 * Where a value lies between the two ends of a scale, as a CSS percentage. An outlier stops at its end.
 * @param {number} value
 * @param {number[]} span
 */
export const place = (value, [low, high]) =>
  `${100 * Math.max(0, Math.min(1, (value - low) / (high - low || 1)))}%`;

/**
 * Which end of a scale a value lies beyond, if any.
 * @param {number} value
 * @param {number[]} span
 */
export const beyond = (value, [low, high]) => (value < low ? "low" : value > high && "high");

/**
 * The least and the greatest of some values, less the track's outliers.
 * @param {ExplorerIndex} track
 * @param {number[]} values
 */
export function fittedSpan(track, values) {
  const usual = values.filter((value) => !beyond(value, track.usual));
  const sorted = (usual.length ? usual : values).toSorted((a, b) => a - b);
  return [sorted[0], sorted[sorted.length - 1]];
}

/**
 * Bars have one scale for the whole track. Dots fit the case, since cases often differ more than models do.
 * @param {ExplorerIndex} track
 * @param {CaseEntry} entry
 * @returns {Scale}
 */
export function caseScale(track, entry) {
  const bars = /** @type {const} */ ({ form: "bars", span: track.span, note: "" });
  if (track.suitsBars) return bars;
  const earned = track.models
    .map((_, at) => scoreAt(entry, at))
    .filter(({ status }) => status.id === "scored");
  const span = fittedSpan(
    track,
    earned.flatMap(({ value }) => value ?? []),
  );
  if (span[0] === span[1]) return bars;
  const [low, high] = span.map((end) => earned.find(({ value }) => value === end)?.score);
  return { form: "dots", span, note: `Dots lie on a line from ${low} to ${high}.` };
}

/**
 * @param {number | null} value
 * @param {Scale} scale
 * @param {import("../types/site-shared.js").ModelEntry} model
 */
export function scoreMark(value, { form, span }, model) {
  if (value === null) return null;
  const end = beyond(value, span);
  return element("span", {
    class: form === "bars" ? "case-bar" : "case-dot",
    style: `--zero: ${place(0, span)}; --at: ${place(value, span)}; --colour: ${model.colour}`,
    "data-beyond": end,
    title: end && "Beyond the end of the scale",
    "aria-hidden": "true",
  });
}
