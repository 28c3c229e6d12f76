// Reads the files that sceneboard/artifacts/splats/parts.py writes.
import { readArrayFile } from "../array-file.js";

/**
 * @typedef {object} Steps As in sceneboard/artifacts/splats/rounding.py.
 * @property {[number, number, number]} centre
 * @property {number} reach
 * @property {number} place
 * @property {number} knee
 * @property {number} scale
 * @property {number} rotation
 * @property {number} opacity
 * @property {number} colour
 * @property {number} harmonic
 *
 * @typedef {{ part: number, total: number, steps: Steps }} Header A file of harmonics has only `part`.
 */

export const PART = 2 ** 18;
export const PLACE_PLANES = 8;
export const SHAPE_PLANES = 13;
const PLACE_BITS = 20;

/** @param {ArrayBuffer} file @returns {Promise<{ header: Header, planes: Uint8Array }>} */
export async function readPart(file) {
  const { header, bytes, start } = await readArrayFile(file);
  return { header, planes: new Uint8Array(bytes, start) };
}

/**
 * Turn a part's rises in Morton code into x, y and z from the centre, with four numbers for each Gaussian.
 * @param {Uint8Array} planes
 * @param {Steps} steps
 * @param {Float32Array} places is filled, and gives the count
 */
export function decodePlaces(planes, { reach, place }, places) {
  const count = places.length / 4;
  /** @param {number} at */
  const word = (at) =>
    (planes[at] |
      (planes[at + count] << 8) |
      (planes[at + 2 * count] << 16) |
      (planes[at + 3 * count] << 24)) >>>
    0;
  // A code has 60 bits, so it is kept in two halves of 30.
  let low = 0;
  let high = 0;
  for (let index = 0; index < count; index++) {
    const first = word(index);
    low += first & 0x3fffffff;
    high += (first >>> 30) + 4 * word(index + 4 * count) + (low >>> 30);
    low &= 0x3fffffff;
    for (let axis = 0; axis < 3; axis++) {
      const level =
        ((everyThirdBit(high >>> axis) << 10) | everyThirdBit(low >>> axis)) - 2 ** (PLACE_BITS - 1);
      places[4 * index + axis] = Math.sign(level) * reach * Math.expm1((Math.abs(level) * place) / reach);
    }
  }
}

/**
 * Undo the sharing of bytes between each two coefficients.
 * @param {Uint8Array} planes of harmonics, changed in place
 * @param {number} count of Gaussians
 */
export function unpair(planes, count) {
  const span = 3 * count;
  for (let first = 0; first + 2 * span <= planes.length; first += 2 * span) {
    for (let at = first; at < first + span; at++) {
      const lows = planes[at];
      const highs = planes[at + span];
      planes[at] = ((highs << 4) | (lows & 15)) - 8;
      planes[at + span] = ((highs & 240) | (lows >> 4)) - 8;
    }
  }
}

/** @param {number} woven 30 bits */
function everyThirdBit(woven) {
  let bits = woven & 0x09249249;
  bits = (bits | (bits >>> 2)) & 0x030c30c3;
  bits = (bits | (bits >>> 4)) & 0x0300f00f;
  bits = (bits | (bits >>> 8)) & 0x030000ff;
  return (bits | (bits >>> 16)) & 0x3ff;
}
