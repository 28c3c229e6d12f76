// What a raster view draws: a still picture, an animation or a video, behind one interface.

import { blank } from "../../shared/canvas.js";
import { siteUrl } from "../../shared/files.js";

/**
 * @import {Raster, WorkEntry} from "../../types/site-shared.js"
 * @typedef {WorkEntry & {raster: Raster, exact: string[]}} RasterWork
 * @typedef {{image: CanvasImageSource, x: number, y: number, width: number, height: number}} Patch
 * The part of an image that holds the picture.
 */

export class Source {
  /** @type {Patch | undefined} Absent until something has loaded. */
  patch;
  /** @type {Uint16Array | undefined} The values of a picture that holds numbers, row by row. */
  levels;
  /** Whether `patch` has the source's own pixels. */
  isExact = false;
  /** Whether it has yet to catch up with the clock. */
  isWaiting = false;
  /** What went wrong, for the reader. */
  fault = "";
  /** In seconds; 0 for a still. */
  duration = 0;

  /**
   * @param {RasterWork} work
   * @param {() => void} changed Call it whenever there is something new to draw or say.
   */
  constructor(work, changed) {
    this.work = work;
    this.changed = changed;
  }

  /** @param {{exact: boolean, white: number}} _needs `white` is the level that is drawn white. */
  prepare(_needs) {}

  /** @param {import("./clock.js").Clock} _clock */
  follow(_clock) {}

  /**
   * When the frame starts that lies `by` frames from the one shown at `time`.
   * @param {number} time
   * @param {number} _by
   */
  step(time, _by) {
    return time;
  }

  dispose() {}

  /** @param {string} fault */
  fail(fault) {
    this.fault = fault;
    this.isWaiting = false;
    this.changed();
  }
}

/** @param {string} address */
export async function loadBlob(address) {
  const reply = await fetch(siteUrl(address));
  if (!reply.ok) throw new Error(`the server answered ${reply.status}`);
  return reply.blob();
}

/** @param {string} address */
export const loadBitmap = async (address) =>
  createImageBitmap(await loadBlob(address), { colorSpaceConversion: "none" });

/**
 * @param {ImageBitmap | HTMLCanvasElement} image
 * @returns {Patch}
 */
export const wholeOf = (image) => ({ image, x: 0, y: 0, width: image.width, height: image.height });

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Patch} patch
 * @param {{x: number, y: number, width: number, height: number}} to
 */
export function drawPatch(context, { image, x, y, width, height }, to) {
  context.drawImage(image, x, y, width, height, to.x, to.y, to.width, to.height);
}

/**
 * @param {{width: number, height: number}} size
 * @param {(at: number) => number} brightness From 0 to 1, for each pixel, row by row.
 */
export function greyPatch(size, brightness) {
  const context = blank(size);
  const pixels = context.createImageData(size.width, size.height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    data[at] = data[at + 1] = data[at + 2] = 255 * brightness(at / 4);
    data[at + 3] = 255;
  }
  context.putImageData(pixels, 0, 0);
  return wholeOf(context.canvas);
}
