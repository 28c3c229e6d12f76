// What the explorer shows, as it stands in the address. docs/explorer.md describes each field.

import { pageState, queryOf } from "../shared/page-state.js";

export const MOST_MODELS = 4;
/** Safari allows a page 100 changes of its address in 10 seconds. */
const RECORD_DELAY_MS = 200;

const list = () => /** @type {string[]} */ ([]);

/** The fields that mean nothing on another case. */
export const OF_ONE_CASE = {
  /** The run shown for each of `models`; "" is the usual one. */
  runs: list(),
  camera: "",
  /** Whose scene the camera is framed on; "" for the first panel's. */
  fit: "",
  zoom: "",
  /** Where videos are paused, in seconds; "" while they play. */
  time: "",
  /** The same for the scenes' animation. */
  moment: "",
  /** Whose scene is open in the inspector. */
  inspect: "",
  /** What is selected there. */
  part: "",
};

/** The fields that say how far the reader has come in an overview. */
export const OF_ONE_VIEW = {
  /** The heat map's first column and row in sight, then those of its active cell. */
  at: "",
  /** How many cases each side of head to head lists. */
  rows: list(),
};

export const BLANK = {
  track: "",
  /** "" for a single case, "heat-map" or "head-to-head". */
  view: "",
  case: "",
  models: list(),
  /** These three are an Ordering: see shared/case-order.js. */
  group: "",
  sort: "",
  order: "",
  /** References that are switched off. */
  hide: list(),
  /** "1" for the large textures. */
  detail: "",
  /** "clay", "normals", "wireframe" or "errors"; "" shows each file as it is. */
  look: "",
  /** The model whose misses colour the ground truth. */
  missed: "",
  /** "1" lays the ground truth over each error map. */
  ghost: "",
  /** "1" plays the scenes' animation. */
  animate: "",
  /** The name of that animation, where there are several. */
  clip: "",
  /** The name of the outputs on the stage, where a case has several. */
  output: "",
  /** The texts to show, where a model has several. */
  texts: list(),
  /** How pictures are compared: "" for side by side, "wipe", "flip" or "difference". */
  compare: "",
  /** Whose picture the others are compared with. */
  against: "",
  wipe: "",
  flipped: "",
  gain: "",
  speed: "",
  /** "scores" or "compact", for the heat map's cells. */
  cells: "",
  ...OF_ONE_CASE,
  ...OF_ONE_VIEW,
};

/** @typedef {typeof BLANK} State */

/**
 * A view fetches what it needs and settles whatever the address left open. Nothing on the page changes
 * before `draw`, so a view that has been overtaken is simply dropped. `settled` goes into the address.
 * @typedef {(track: import("../types/site-explorer-data.js").ExplorerIndex, asked: State, isArrival: boolean) =>
 *   Promise<{settled: Partial<State>, draw: (mount: (content: HTMLElement) => void) => void}>} View
 */

export const explorerState = pageState("cases", BLANK);

/** @type {Partial<State>} What the page shows, and the address has yet to hear of. */
let unrecorded = {};
let timer = 0;
let isHeld = false;

/**
 * Takes a step that Back undoes.
 * @param {Partial<State>} changes
 */
export function change(changes) {
  recordNow();
  explorerState.push(changes);
}

/**
 * Records something that changes many times a second, such as a drag, once it rests.
 * @param {Partial<State>} changes
 */
export function recordSoon(changes) {
  if (isHeld) return;
  Object.assign(unrecorded, changes);
  clearTimeout(timer);
  timer = setTimeout(recordNow, RECORD_DELAY_MS);
}

/**
 * Records at once, along with all that was waiting.
 * @param {Partial<State>} changes
 */
export function recordNow(changes = {}) {
  if (isHeld) return;
  explorerState.record({ ...unrecorded, ...changes });
  unrecorded = {};
}

/**
 * While the next view loads, the one that is still on the page must not write into its address.
 * @param {boolean} isLoading
 */
export function holdRecords(isLoading) {
  isHeld = isLoading;
  unrecorded = {};
  clearTimeout(timer);
}

/** @param {Partial<State>} state */
export const linkTo = (state) => `?${queryOf(state)}`;
