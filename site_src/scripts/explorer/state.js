// What the explorer shows, as it stands in the address.

import { pageState, queryOf } from "../shared/page-state.js";
import { point } from "../viewer/camera/pose.js";

export const MOST_MODELS = 4;

/**
 * @typedef {object} State
 * @property {string} track
 * @property {string} view "" for a single case, "heat-map" or "head-to-head".
 * @property {string} case
 * @property {string} group Where no case is named, lands on one in this group.
 * @property {string} sort The model whose scores order the cases.
 * @property {string} order "worst" puts its worst case first.
 * @property {string[]} models
 * @property {string[]} runs The run shown for each of `models`; "" is the first.
 * @property {string[]} hide References that are switched off.
 * @property {string} detail "1" for the large textures.
 * @property {string} look "clay", "normals", "wireframe" or "errors"; "" shows each file as it is.
 * @property {string} missed The model whose misses colour the ground truth.
 * @property {string} ghost "1" lays the ground truth over each error map.
 * @property {string} camera
 * @property {string} output The name of the outputs on the stage, where a case has several.
 * @property {string} compare How pictures are compared: "" for side by side, "wipe", "flip" or "difference".
 * @property {string} against Whose picture the others are compared with.
 * @property {string} zoom
 * @property {string} inspect Whose scene is open in the inspector.
 * @property {string} part What is selected there.
 */

/** @type {State} */
export const BLANK = {
  track: "",
  view: "",
  case: "",
  group: "",
  sort: "",
  order: "",
  models: [],
  runs: [],
  hide: [],
  detail: "",
  look: "",
  missed: "",
  ghost: "",
  camera: "",
  output: "",
  compare: "",
  against: "",
  zoom: "",
  inspect: "",
  part: "",
};

export const explorerState = pageState("cases", BLANK);

export const readState = explorerState.read;

/** @param {Partial<State>} state */
export const linkTo = (state) => `?${queryOf(state)}`;

/** @param {State} state */
export const writeState = (state) => explorerState.record(state);

/**
 * A view fetches what it needs and settles whatever the address left open. Nothing on the page
 * changes before `draw`, so a view that has been overtaken is simply dropped.
 * @typedef {(track: import("../types/site-explorer-data.js").ExplorerIndex, asked: State, go: (state: Partial<State>) => void) =>
 *   Promise<{state: State, draw: (mount: (content: HTMLElement) => void) => void}>} View
 */

/** @param {import("../viewer/camera/pose.js").Camera | null} camera */
export function cameraText(camera) {
  if (!camera) return "";
  // A scene may be tiny and far from the origin, so the digits follow the camera's distance.
  const distance = Math.hypot(...camera.position.map((value, axis) => value - camera.target[axis]));
  const decimals = Math.min(20, Math.max(0, 3 - Math.floor(Math.log10(distance))));
  const place = [...camera.position, ...camera.target].map((value) => Number(value.toFixed(decimals)));
  return [...place, Number(camera.fov.toFixed(1))].join(",");
}

/**
 * @param {string} text
 * @returns {import("../viewer/camera/pose.js").Camera | null} Null unless the text is a usable camera.
 */
export function readCamera(text) {
  const numbers = text.split(",").map(Number.parseFloat);
  if (numbers.length !== 7 || !numbers.every(Number.isFinite)) return null;
  const [position, target] = [0, 3].map((start) => point((axis) => numbers[start + axis]));
  const fov = numbers[6];
  const looksSomewhere = position.some((value, axis) => value !== target[axis]);
  return looksSomewhere && fov > 0 && fov < 180 ? { position, target, fov } : null;
}
