// Chooses what a view shows in the comparison's mode, and says what that is.

import { blank } from "../../shared/canvas.js";
import { drawPatch } from "./source.js";

/**
 * @import {Comparison} from "./comparison.js"
 * @import {Patch, Source} from "./source.js"
 *
 * @typedef {object} Plan
 * @property {Patch} [patch] What fills the view.
 * @property {Source} source Whose size and pixel values that has.
 * @property {Source} [right] What lies right of the wipe's edge.
 * @property {string[]} tags Whose picture is on the left, and on the right.
 * @property {string} [notice] Why the view is not as asked.
 */

/**
 * @param {import("./view.js").RasterView} view
 * @param {Comparison} comparison
 * @returns {Plan}
 */
export function planOf({ contender, rival, difference }, comparison) {
  const source = comparison.sourceOf(contender.work);
  const plain = { source, patch: source.patch, tags: [], notice: source.fault };
  if (!rival || source.fault) return plain;
  const other = comparison.sourceOf(rival.work);
  if (other.fault) return { ...plain, notice: `${rival.label} did not load` };
  if (!source.patch || !other.patch) return plain;

  if (comparison.mode === "wipe") return { ...plain, right: other, tags: [contender.label, rival.label] };
  if (comparison.mode === "flip") {
    const [shown, { label }] = comparison.isFlipped ? [other, rival] : [source, contender];
    return { source: shown, patch: shown.patch, tags: [label] };
  }
  const [size, otherSize] = [source, other].map(sizeText);
  if (size !== otherSize)
    return {
      ...plain,
      notice: `No difference is drawn: this is ${size}, and ${rival.label} is ${otherSize}`,
    };
  if (!source.isExact || !other.isExact) return plain;
  return {
    source,
    patch: difference.of(source, other, comparison),
    tags: [`Difference from ${rival.label}`],
  };
}

/** @param {Source} source */
const sizeText = ({ work }) => `${work.raster.width} × ${work.raster.height}`;

/**
 * What kind of copy is on show.
 * @param {Plan} plan
 * @param {Comparison} comparison
 */
export function copyText({ source, right }, { white }) {
  const { bits, video } = source.work.raster;
  if (video) return sizeText(source);
  if (!source.isExact || right?.isExact === false) return `${sizeText(source)} · reduced copy`;
  if (source.levels) return `${sizeText(source)} · white is ${white}`;
  return `${sizeText(source)} · ${bits ? `8 of its ${bits} bits` : "lossless"}`;
}

const probe = blank({ width: 1, height: 1 }, { willReadFrequently: true });

/**
 * A source pixel's value, or its red, green and blue. Empty while only a reduced copy is at hand.
 * @param {Source} source
 * @param {number} x
 * @param {number} y
 */
export function valueText({ patch, levels, isExact, work }, x, y) {
  if (levels) return String(levels[y * work.raster.width + x]);
  if (!patch || !isExact || work.raster.video) return "";
  probe.clearRect(0, 0, 1, 1);
  const pixel = { width: 1, height: 1 };
  drawPatch(probe, { ...patch, ...pixel, x: patch.x + x, y: patch.y + y }, { ...pixel, x: 0, y: 0 });
  const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
  // A canvas multiplies colours by their alpha, which rounds them.
  return alpha === 255 ? `RGB ${red} ${green} ${blue}` : `alpha ${alpha}`;
}
