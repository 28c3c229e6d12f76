// What `sceneboard render` and `sceneboard mcp` drive: the page's own <scene-view>, asked for pictures.
import { Lens } from "./inspection/lens.js";
import { LlvmpipeTechnique } from "./studio/llvmpipe.js";
import { tileMaker } from "./studio/tile.js";
import { DEGREE, framePose } from "./viewer/camera/framing.js";
import { cameraOf, poseOf } from "./viewer/camera/pose.js";
import { gpu } from "./viewer/gpu.js";
import { SceneView } from "./viewer/scene-view.js";

/**
 * @import { Bounds, Camera, Pose } from "./viewer/camera/pose.js"
 * @typedef {{ state: import("./inspection/state.js").Inspection, width: number, height: number }} InspectedPicture
 */

/** @type {SceneView} */
let view;
/** @type {Bounds} */
let focus;
/** @type {Pose} */
let home;
/** @type {LlvmpipeTechnique | undefined} */
let technique;
/** Every picture is drawn into this, since a new canvas for each would slow a video down. */
const film = document.createElement("canvas");

/**
 * Load a scene in full. Resolves to what went wrong, or null.
 * @param {{ source: string, focus: Bounds, camera: Camera | null }} request
 */
async function open(request) {
  const { kit } = await gpu.loadEngine();
  const painter = gpu.supported ? gpu.painter : null;
  if (!painter) return "the browser has no WebGL 2";
  if (gpu.driver.includes("llvmpipe")) painter.technique = technique ??= new LlvmpipeTechnique(kit);
  focus = request.focus;
  home = poseOf(request.camera) ?? framePose(focus);
  view = new SceneView();
  view.setAttribute("src", request.source);
  view.setAttribute("camera", JSON.stringify(cameraOf(home)));
  view.dataset.capturesOnly = "";
  view.style.cssText = "display: inline-block; width: 4px; height: 3px; overflow: hidden";
  document.querySelector("main")?.replaceChildren(view);
  const fault = await outcome(view);
  // With no width, a view does not even prepare a frame.
  view.style.width = "0";
  return fault;
}

const driver = () => gpu.driver;

/** @param {SceneView} view @returns {Promise<string | null>} */
const outcome = (view) =>
  new Promise((resolve) => {
    view.addEventListener("scene-status", () => {
      const { state, problem } = view.dataset;
      if (problem) resolve(`its ${problem} did not load`);
      else if (state === "ready" && !view.hasAttribute("aria-busy")) resolve(null);
    });
  });

/** The poster, the other front corner, nearly overhead from behind, and a close-up. */
function galleryPoses() {
  /** @param {number} turn @param {number} pitch in degrees */
  const from = (turn, pitch) => framePose(focus, { yaw: home.yaw + turn * DEGREE, pitch: pitch * DEGREE });
  const near = from(20, 20);
  return [home, from(-60, 24), from(145, 74), { ...near, distance: near.distance * 0.55 }];
}

/** @param {Pose} pose @param {number} width @param {number} height */
function shoot(pose, width, height) {
  view.camera = cameraOf(pose);
  return view.capture(width, height, film);
}

/** A driver that crashes leaves blank pictures, and raises nothing. @template T @param {T} drawn */
function unlessCrashed(drawn) {
  if (gpu.hasCrashed()) throw new Error("Its WebGL driver crashed.");
  return drawn;
}

/** One of the scene's gallery views, as a PNG. @param {{ index: number, width: number, height: number }} request */
const picture = ({ index, width, height }) =>
  unlessCrashed(shoot(galleryPoses()[index], width, height)).toDataURL();

/** The pose on a circle wide enough to keep the scene in the frame all the way round. @param {number} share */
function orbitPose(share) {
  const { pitch } = framePose(focus);
  const around = Array.from({ length: 12 }, (_, step) =>
    framePose(focus, { yaw: step * 15 * DEGREE, pitch }),
  );
  const widest = around.reduce((a, b) => (b.distance > a.distance ? b : a));
  return { ...widest, yaw: home.yaw + share * 360 * DEGREE };
}

/**
 * The scene as a tile of a video, at each of some shares of the way round, as JPEGs.
 * @param {{ shares: number[], label: string, width: number, height: number }} request
 */
function tiles({ shares, label, width, height }) {
  const asTile = tileMaker(label, width, height);
  if (technique) technique.isOrbiting = true;
  const jpegs = shares.map((share) => asTile(shoot(orbitPose(share), width, height)));
  if (technique) technique.isOrbiting = false;
  return unlessCrashed(jpegs);
}

/** @type {Lens | undefined} */
let lens;

/** Draw the scene as an inspection state asks. @param {InspectedPicture} request */
async function inspected({ state, width, height }) {
  lens ??= new Lens((await gpu.loadEngine()).kit);
  lens.state = state;
  view.lens = lens;
  try {
    // Asking costs a frame, which for a splat is slow at any size.
    if (!view.manifest?.splats) await lens.sharpen(view);
    return unlessCrashed(view.capture(width, height));
  } finally {
    // Or the view would draw the same again for itself.
    view.lens = null;
  }
}

/** That picture as a PNG. @param {InspectedPicture & { background: string }} request */
async function inspect(request) {
  const canvas = await inspected(request);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: request.background });
  context.fillRect(0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

/** @param {{ requests: Parameters<typeof inspect>[0][] }} request */
async function inspectAll({ requests }) {
  const pictures = [];
  for (const request of requests) pictures.push(await inspect(request));
  return pictures;
}

/** What that picture shows at a pixel. @param {InspectedPicture & { x: number, y: number }} request */
async function pick({ x, y, ...request }) {
  await inspected(request);
  return lens?.pick(x + 0.5, y + 0.5, request.width, request.height);
}

/** Milliseconds to draw that picture alone. Reading a pixel waits for the GPU. @param {InspectedPicture} request */
async function timeFrame(request) {
  const start = performance.now();
  (await inspected(request)).getContext("2d")?.getImageData(0, 0, 1, 1);
  return performance.now() - start;
}

Object.assign(window, { studio: { open, driver, picture, tiles, inspect, inspectAll, pick, timeFrame } });
