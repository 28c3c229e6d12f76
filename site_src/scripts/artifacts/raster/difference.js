// The difference of two pictures of one size, worked out on their source pixels and only then scaled.

import { blank } from "../../shared/canvas.js";
import { drawPatch, greyPatch, wholeOf } from "./source.js";

/** @import {Patch, Source} from "./source.js" */

export class Difference {
  /** @type {unknown[]} */
  #madeFrom = [];
  /** @type {Patch | undefined} */
  #patch;
  /** @type {CanvasRenderingContext2D[]} */
  #canvases = [];

  /**
   * Each channel's absolute difference, times `gain`. It is kept until either picture changes.
   * @param {Source} one
   * @param {Source} other
   * @param {{gain: number, white: number}} scale `gain` is a power of two.
   */
  of(one, other, { gain, white }) {
    const inputs = [one.patch, other.patch, gain];
    if (inputs.some((input, at) => input !== this.#madeFrom[at])) {
      this.#madeFrom = inputs;
      const [a, b] = [one.levels, other.levels];
      this.#patch =
        a && b
          ? greyPatch(one.work.raster, (at) => (gain * Math.abs(a[at] - b[at])) / white)
          : this.#ofColours(/** @type {Patch[]} */ ([one.patch, other.patch]), gain);
    }
    return /** @type {Patch} */ (this.#patch);
  }

  /** @type {(patches: Patch[], gain: number) => Patch} */
  #ofColours(patches, gain) {
    const [result, other] = patches.map((patch, at) => {
      this.#canvases[at] ??= blank(patch);
      const context = this.#canvases[at];
      // Transparent pixels lie over white, as they do when pictures are scored.
      Object.assign(context, { globalCompositeOperation: "source-over", fillStyle: "#fff" });
      context.fillRect(0, 0, patch.width, patch.height);
      drawPatch(context, patch, wholeOf(context.canvas));
      return context;
    });
    result.globalCompositeOperation = "difference";
    result.drawImage(other.canvas, 0, 0);
    result.globalCompositeOperation = "lighter";
    for (let reached = 1; reached < gain; reached *= 2) result.drawImage(result.canvas, 0, 0);
    return wholeOf(result.canvas);
  }
}
