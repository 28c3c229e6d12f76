// A still picture: its reduced copy first, and the lossless one when the reader looks closer.

import { blank } from "../../shared/canvas.js";
import { greyPatch, loadBitmap, Source, wholeOf } from "./source.js";

/** A picture this small is enlarged just to fill a panel, so its lossless copy comes at once. */
const SMALL_PIXELS = 300_000;

export class Still extends Source {
  /** @type {Set<string>} */
  #asked = new Set();
  /** @type {ImageBitmap[]} */
  #bitmaps = [];
  #white = 0;

  /** @type {Source["prepare"]} */
  prepare({ exact, white }) {
    const { width, height, peak } = this.work.raster;
    // The reduced copy of a depth map has a scale of its own, which would mislead beside the others.
    const isExact = exact || peak !== undefined || width * height <= SMALL_PIXELS;
    const address = isExact ? this.work.exact[0] : this.work.url;
    if (!this.isExact && !this.#asked.has(address)) {
      this.#asked.add(address);
      this.#load(address, isExact).catch(() =>
        this.fail(this.patch ? "The lossless copy did not load" : "This picture did not load"),
      );
    }
    const { levels } = this;
    if (levels && white !== this.#white) {
      this.#white = white;
      this.patch = greyPatch(this.work.raster, (at) => levels[at] / white);
    }
  }

  /**
   * @param {string} address
   * @param {boolean} isExact
   */
  async #load(address, isExact) {
    const bitmap = await loadBitmap(address);
    this.#bitmaps.push(bitmap);
    if (this.isExact) return;
    if (this.work.raster.peak === undefined) this.patch = wholeOf(bitmap);
    else this.levels = levelsOf(bitmap);
    this.isExact = isExact;
    this.fault = "";
    this.changed();
  }

  dispose() {
    for (const bitmap of this.#bitmaps) bitmap.close();
  }
}

/** @param {ImageBitmap} bitmap Red is each value's high byte, and green its low one. */
function levelsOf(bitmap) {
  const context = blank(bitmap, { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
  return new Uint16Array(data.length / 4).map((_, at) => data[4 * at] * 256 + data[4 * at + 1]);
}
