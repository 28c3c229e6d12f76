/**
 * @import { Rig } from "./rig.js"
 * @typedef {{ rig(): Rig, moved(): void, reset(): void }} Steering
 */

const KEY_TURN = Math.PI / 18;
const KEY_PAN = 0.06;
const KEY_ZOOM = 1.2;
const PIXELS_PER_LINE = 32;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1 / KEY_ZOOM, "=": 1 / KEY_ZOOM, "-": KEY_ZOOM, _: KEY_ZOOM };

/**
 * Let pointer, touch, wheel and keys on `surface` move a camera.
 * @param {HTMLElement} surface
 * @param {Steering} steering
 */
export function listenForGestures(surface, steering) {
  listenForDrags(surface, steering);
  listenForWheel(surface, steering);
  listenForKeys(surface, steering);
}

/**
 * A touch that starts upward or downward scrolls the page: `touch-action` has the browser cancel it.
 * @param {HTMLElement} surface
 * @param {Steering} steering
 */
function listenForDrags(surface, { rig, moved, reset }) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();

  surface.addEventListener("pointerdown", (event) => {
    held.set(event.pointerId, event);
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last) return;
    const across = (event.clientX - last.clientX) / surface.clientHeight;
    const down = (event.clientY - last.clientY) / surface.clientHeight;
    const other = [...held.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    const mayBeScrolling = event.pointerType === "touch" && last.type === "pointerdown";
    if (!other && mayBeScrolling && Math.abs(down) >= Math.abs(across)) return;
    held.set(event.pointerId, event);

    if (other) {
      rig().zoom(gap(last, other) / gap(event, other));
      rig().pan(-across / 2, down / 2);
    } else if (event.shiftKey || event.buttons & 0b110) {
      rig().pan(-across, down);
    } else {
      rig().orbit(-across * Math.PI, down * Math.PI);
    }
    moved();
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    surface.addEventListener(type, (event) => held.delete(event.pointerId));
  }
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("dblclick", reset);
}

/** @param {PointerEvent} a @param {PointerEvent} b */
const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

/**
 * The wheel scrolls the page, unless the reader has pressed on this view and not left it since.
 * A trackpad's pinch arrives as a wheel with Ctrl, and always zooms.
 * @param {HTMLElement} surface
 * @param {Steering} steering
 */
function listenForWheel(surface, { rig, moved }) {
  let engaged = false;
  surface.addEventListener("pointerdown", () => {
    engaged = true;
  });
  for (const type of ["pointerleave", "blur"]) {
    surface.addEventListener(type, () => {
      engaged = false;
    });
  }
  surface.addEventListener(
    "wheel",
    (event) => {
      const pinching = event.ctrlKey || event.metaKey;
      if (!pinching && !engaged && !document.fullscreenElement) return;
      const pixels = event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1);
      const step = Math.max(-0.3, Math.min(0.3, pixels * (pinching ? 0.01 : 0.0015)));
      const zoomed = rig().zoom(Math.exp(step));
      if (zoomed || pinching) event.preventDefault();
      if (zoomed) moved();
    },
    { passive: false },
  );
}

/** @param {HTMLElement} surface @param {Steering} steering */
function listenForKeys(surface, { rig, moved, reset }) {
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      if (event.shiftKey) rig().pan(-across * KEY_PAN, down * KEY_PAN);
      else rig().orbit(-across * KEY_TURN, down * KEY_TURN);
      moved();
    } else if (event.key in ZOOMS) {
      rig().zoom(ZOOMS[event.key]);
      moved();
    } else if (event.key === "Home" || event.key === "0") {
      reset();
    } else {
      return;
    }
    event.preventDefault();
  });
}
