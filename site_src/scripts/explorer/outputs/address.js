// Keeps a comparison's zoom, wipe, flip, gain and clock in the address.

import { RATES } from "../../artifacts/raster/transport.js";
import { readZoom, zoomText } from "../../artifacts/raster/zoom.js";
import { recordSoon } from "../state.js";
import { GAINS } from "./tools.js";

/** @import {Comparison} from "../../artifacts/raster/comparison.js" */

const USUAL = { wipe: 0.5, gain: 4, speed: 1 };

/**
 * Records the reader's changes from now on.
 * @param {Comparison} comparison
 * @returns {(state: import("../state.js").State, isNewCase: boolean) => void} Brings the comparison to a state.
 */
export function linkToAddress(comparison) {
  const { clock } = comparison;
  const playsUnasked = !matchMedia("(prefers-reduced-motion)").matches;
  /** @type {string | undefined} The `time` that the clock stands for. */
  let time;

  comparison.addEventListener("change", () => {
    // Rounded up, since a frame begins at the very time that a step leads to.
    const seconds = Math.ceil(clock.time * 1e4) / 1e4;
    time = clock.isPlaying || (!seconds && !playsUnasked) ? "" : String(seconds);
    /** @type {(field: keyof typeof USUAL, value: number) => string} */
    const unusual = (field, value) => (value === USUAL[field] ? "" : String(Number(value.toFixed(3))));
    recordSoon({
      zoom: zoomText(comparison.zoom),
      wipe: unusual("wipe", comparison.wipe),
      flipped: comparison.isFlipped ? "1" : "",
      gain: unusual("gain", comparison.gain),
      speed: unusual("speed", clock.rate),
      time,
    });
  });

  return (state, isNewCase) => {
    const wipe = Number.parseFloat(state.wipe);
    comparison.zoom = readZoom(state.zoom);
    comparison.wipe = wipe >= 0 && wipe <= 1 ? wipe : USUAL.wipe;
    comparison.isFlipped = Boolean(state.flipped);
    comparison.gain = GAINS.find((gain) => String(gain) === state.gain) ?? USUAL.gain;
    clock.rate = RATES.find((rate) => String(rate) === state.speed) ?? USUAL.speed;
    // A video that plays goes on as panels come and go.
    if (state.time === time && !isNewCase) return;
    time = state.time;
    const seconds = Number.parseFloat(time);
    const isPaused = seconds >= 0 && Number.isFinite(seconds);
    Object.assign(clock, { time: isPaused ? seconds : 0, isPlaying: !isPaused && playsUnasked });
  };
}
