// What the raster views of one case share: the zoom, the clock, the way of comparing, and the loaded files.

import { Animation } from "./animation.js";
import { Clock } from "./clock.js";
import { Footage } from "./footage.js";
import { Still } from "./still.js";
import { FIT } from "./zoom.js";

/**
 * @import {RasterWork, Patch, Source} from "./source.js"
 * @typedef {{subject: string, label: string, work: RasterWork}} Contender
 * @typedef {"" | "wipe" | "flip" | "difference"} Mode
 *
 * @typedef {object} Overlay Something to draw over one picture, such as a map of its errors.
 * @property {Patch} patch It is stretched over the picture, and moves with it.
 * @property {(x: number, y: number) => string} [describe] What to say of a source pixel under the pointer.
 */

/** It sends "draw" after each frame, and "change" when the reader changes more than the pointer's place. */
export class Comparison extends EventTarget {
  zoom = FIT;
  /** @type {Mode} */
  mode = "";
  /** @type {Contender | undefined} What the others are wiped, flipped and subtracted against. */
  against;
  /** Where the wipe's edge is, as a fraction of a view's width. */
  wipe = 0.5;
  isFlipped = false;
  gain = 4;
  /** @type {{x: number, y: number} | undefined} In fractions of the picture. */
  pointer;
  /** The level that is drawn white, in pictures that hold numbers. */
  white = 255;
  /** @type {Map<string, Overlay>} By subject. Call `redraw` after a change. */
  overlays = new Map();
  clock = new Clock();
  /** @type {Set<import("./view.js").RasterView>} Those in the page. */
  views = new Set();
  /** @type {Map<string, Source>} */
  #sources = new Map();
  #isDue = false;

  /** @param {Partial<Pick<Comparison, "zoom" | "mode" | "against" | "wipe" | "isFlipped" | "gain" | "pointer">>} changes */
  change(changes) {
    Object.assign(this, changes);
    if (Object.keys(changes).some((key) => key !== "pointer")) this.dispatchEvent(new Event("change"));
    this.redraw();
  }

  /** @param {Partial<Pick<Clock, "time" | "rate" | "isPlaying">>} changes */
  steer(changes) {
    Object.assign(this.clock, changes);
    this.dispatchEvent(new Event("change"));
    this.redraw();
  }

  /** @param {number} by How many frames of the longest clip. */
  step(by) {
    const longest = [...this.#sources.values()].find((source) => source.duration === this.clock.duration);
    this.steer({ isPlaying: false, time: longest?.step(this.clock.time, by) ?? 0 });
  }

  redraw = () => {
    if (!this.#isDue) requestAnimationFrame((now) => this.#draw(now));
    this.#isDue = true;
  };

  /** @param {RasterWork} work */
  sourceOf(work) {
    // Pictures that differ may have one and the same reduced copy.
    const key = [work.url, ...work.exact].join();
    const Kind = work.raster.video ? Footage : work.raster.animation ? Animation : Still;
    const source = this.#sources.get(key) ?? new Kind(work, this.redraw);
    this.#sources.set(key, source);
    return source;
  }

  /** @param {number} now */
  #draw(now) {
    this.#isDue = false;
    // 1. Keep the sources that some view needs, and let the others go.
    const needed = [...this.views].flatMap((view) => [view.contender, view.rival ?? []].flat());
    const sources = [...new Set(needed.map(({ work }) => this.sourceOf(work)))];
    for (const [key, source] of this.#sources) {
      if (sources.includes(source)) continue;
      source.dispose();
      this.#sources.delete(key);
    }

    // 2. Bring them to the clock's time, on one scale of grey.
    const clips = sources.filter(({ work }) => isClip(work));
    this.white = whiteOf([...needed, this.against ?? []].flat());
    this.clock.tick(now, clips);
    for (const source of sources) {
      source.prepare({ exact: this.zoom.scale > 1 || this.mode !== "", white: this.white });
      source.follow(this.clock);
    }

    // 3. Draw, and come again while there is something to play.
    for (const view of this.views) view.draw();
    this.dispatchEvent(new Event("draw"));
    if (this.clock.isPlaying && clips.some((clip) => !clip.fault)) this.redraw();
  }
}

/** @param {import("../../types/site-shared.js").WorkEntry} work */
export const isClip = ({ raster }) => Boolean(raster?.video ?? raster?.animation);

/**
 * The largest value among the pictures. An ordinary picture of that name has its white at 255.
 * @param {Contender[]} contenders
 */
function whiteOf(contenders) {
  const numeric = contenders
    .filter(({ work }) => work.raster.peak !== undefined)
    .map(({ work }) => work.name);
  const peers = contenders.filter(({ work }) => numeric.includes(work.name));
  return peers.length ? Math.max(1, ...peers.map(({ work }) => work.raster.peak ?? 255)) : 255;
}
