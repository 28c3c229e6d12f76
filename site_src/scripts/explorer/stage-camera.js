// The one camera of a case's panels. Its framing and its place both follow from the address alone.

import { shareFraming } from "../viewer/camera/framing.js";
import { cameraText, readCamera } from "./camera-text.js";
import { change, recordNow } from "./state.js";

/**
 * @import {Bounds} from "../viewer/camera/pose.js"
 * @import {SceneView} from "../viewer/scene-view.js"
 * @import {Shown} from "./case-view.js"
 * @typedef {{id: string, view: SceneView, focus: Bounds}} Sight One panel's 3D view.
 */

/** How often the address follows a rotation. */
const ROTATION_RECORD_MS = 1000;

export class StageCamera {
  /** @type {Sight[]} */
  #sights = [];
  /** @type {{link: string | null, focus: Bounds, fit: string, camera: string} | undefined} As the views have it. */
  #applied;
  /** The timer that runs while the camera rotates, or 0. */
  #rotation = 0;

  /** @param {HTMLElement} stage The events of all its views reach it. */
  constructor(stage) {
    /** @type {(type: string, listener: (sight: Sight, detail: any) => void) => void} */
    const on = (type, listener) =>
      stage.addEventListener(type, (event) => {
        const sight = this.#sights.find(({ view }) => view === event.target);
        if (sight) listener(sight, /** @type {CustomEvent} */ (event).detail);
      });
    on("camera-change", (_, camera) => this.#record(camera));
    on("scene-status", (_, { rotating }) => this.#followRotation(rotating));
    on("scene-fit", ({ id }) => {
      this.#applied = undefined;
      change({ fit: id, camera: "" });
    });
  }

  /**
   * @param {Shown} shown
   * @param {Sight[]} sights In the order of their panels, which must be in the page.
   */
  show({ state, entry }, sights) {
    const before = this.#applied;
    const hasKeptAView = sights.some(({ view }) => this.#sights.some((kept) => kept.view === view));
    this.#sights = sights;
    const fitted = sights.find(({ id }) => id === state.fit);
    const lead = fitted ?? sights.at(0);
    if (!lead) return this.#forget();
    for (const { view } of sights) view.toggleAttribute("fittable", true);

    // 1. A place that was chosen for one scene is no use for another of quite a different scale.
    const { view, focus } = lead;
    const link = view.getAttribute("link");
    const isCarriedOver = before?.link === link && before.camera === state.camera;
    const camera = isCarriedOver && !shareFraming(before.focus, focus) ? "" : state.camera;
    if (camera !== state.camera) recordNow({ camera });

    // 2. Leave alone a camera that is already right, since it may be moving.
    const wanted = { link, focus, fit: fitted?.id ?? "", camera };
    if (hasKeptAView && JSON.stringify(wanted) === JSON.stringify(before)) return;
    this.#forget();
    this.#applied = wanted;
    view.frameOn(focus, fitted ? null : entry.camera);
    view.camera = readCamera(camera);
  }

  #forget() {
    clearInterval(this.#rotation);
    this.#rotation = 0;
    this.#applied = undefined;
  }

  /** @param {import("../viewer/camera/pose.js").Camera | null} camera */
  #record(camera) {
    if (!this.#applied || !this.#sights[0].view.isConnected) return;
    this.#applied.camera = cameraText(camera);
    recordNow({ camera: this.#applied.camera });
  }

  /** @param {boolean} isRotating */
  #followRotation(isRotating) {
    if (isRotating === Boolean(this.#rotation)) return;
    const record = () => this.#record(this.#sights[0].view.camera);
    clearInterval(this.#rotation);
    this.#rotation = isRotating ? setInterval(record, ROTATION_RECORD_MS) : 0;
    if (!isRotating) record();
  }
}
