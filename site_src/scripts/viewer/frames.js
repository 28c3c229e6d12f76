// The page's one animation loop. It runs only while some visible view has something new to draw.
import { Pace, restAfter } from "./pace.js";

/**
 * @import { Rig } from "./camera/rig.js"
 *
 * @typedef {object} Drawable
 * @property {Rig} rig
 * @property {boolean} settled nothing more is loading, so the view may rotate
 * @property {(scale: number) => Need} need
 * @property {(scale: number) => void} draw
 * @property {() => void} halt stop rotating
 *
 * @typedef {"now" | "soon" | "later" | null} Need `soon` can wait while the machine is busy; `later` means ask again
 */

/** Views that do not fit in a frame's budget go first in the next, which lets input through in between. */
const BUDGET_MS = 50;
const SHARPEN_AFTER_MS = 160;
const LONGEST_STEP_MS = 250;

/** @type {Set<Drawable>} least recently drawn first */
const visible = new Set();
const pace = new Pace();

let scheduled = false;
let movingUntil = 0;
let restUntil = 0;
let lastTurn = 0;
/** @type {{ start: number, drew: boolean, moved: boolean } | null} the frame before, if it ran into this one */
let previous = null;

/** @param {Drawable} view @param {boolean} isVisible */
export function setVisible(view, isVisible) {
  if (isVisible) visible.add(view);
  else visible.delete(view);
  requestFrame();
}

/** The reader is moving a camera, so speed matters more than sharpness for a moment. */
export function noteMovement() {
  movingUntil = performance.now() + SHARPEN_AFTER_MS;
  pace.forgive();
  requestFrame();
}

export function requestFrame() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(frame);
}

function frame() {
  scheduled = false;
  const start = performance.now();
  // The gap between frames is the one measure that includes the GPU's share of the work.
  const elapsed = previous ? start - previous.start : 16;
  if (previous?.drew) restUntil = start + restAfter(elapsed);
  if (previous?.drew && previous.moved) pace.record(elapsed);
  const resting = start < restUntil;

  const { gliding, turning } = moveCameras(start, elapsed, resting);
  const steered = gliding || start < movingUntil;
  let drew = false;
  let moved = false;
  let waiting = false;
  for (const view of [...visible]) {
    const moving = steered || turning.has(view.rig);
    const scale = moving ? pace.scale : 1;
    const need = view.need(scale);
    if (!need) continue;
    waiting = true;
    if (need === "later" || (need === "soon" && resting) || performance.now() - start > BUDGET_MS) continue;
    visible.delete(view);
    visible.add(view);
    view.draw(scale);
    drew = true;
    moved ||= moving;
  }

  previous = waiting || steered || turning.size ? { start, drew, moved } : null;
  if (previous) requestFrame();
}

/** @param {number} now @param {number} elapsed @param {boolean} resting */
function moveCameras(now, elapsed, resting) {
  const views = [...visible];
  if (pace.overloaded) for (const view of views) view.halt();

  const rigs = [...new Set(views.map((view) => view.rig))];
  const gliding = rigs.filter((rig) => rig.gliding);
  for (const rig of gliding) rig.advance(elapsed);

  const settled = views.filter((view) => view.settled);
  const turning = new Set(settled.map((view) => view.rig).filter((rig) => rig.rotating));
  if (!resting) {
    for (const rig of turning) rig.turn(previous ? Math.min(now - lastTurn, LONGEST_STEP_MS) : 0);
    lastTurn = now;
  }
  return { gliding: gliding.length > 0, turning };
}

// Frames stop in a hidden tab, and that gap says nothing about their cost.
document.addEventListener("visibilitychange", () => {
  previous = null;
});
