// The <scene-view> element. docs/viewer.md describes its attributes, properties and events.
import { listenForGestures } from "./camera/gestures.js";
import { cameraOf, poseOf } from "./camera/pose.js";
import { onThemeChange, resolveColour } from "./colours.js";
import { Controls } from "./controls.js";
import { noteMovement, requestFrame } from "./frames.js";
import { gpu } from "./gpu.js";
import { Link } from "./links.js";
import { Presenter } from "./presenter.js";
import { unwatch, watch } from "./sight.js";
import { reflectStatus } from "./status.js";

/**
 * @import { Bounds, Camera, Pose } from "./camera/pose.js"
 * @import { NamedState } from "./controls.js"
 * @import { OverlayBox } from "./drawing/overlay.js"
 */

const CAMERA_REST_MS = 250;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<SceneView>} */
const connected = new Set();

export class SceneView extends HTMLElement {
  static observedAttributes = [
    "src",
    "poster",
    "label",
    "camera",
    "states",
    "selected",
    "link",
    "still",
    "detail",
  ];

  /** @type {{ controls: Controls, presenter: Presenter } | null} made when first connected */
  #parts = null;
  /** @type {OverlayBox[]} */
  #overlay = [];
  /** @type {Pose | null} set before the view was connected */
  #earlyPose = null;
  #visible = false;
  #near = false;
  #updateQueued = false;
  #cameraRest = 0;

  static {
    gpu.addEventListener("change", () => {
      for (const view of connected) view.#queueUpdate();
    });
    reducedMotion.addEventListener("change", () => {
      for (const view of connected) view.#limitMotion();
    });
    onThemeChange(() => {
      for (const view of connected) if (view.#overlay.length) view.#colourOverlay();
    });
  }

  /** @returns {Camera | null} */
  get camera() {
    const pose = this.#parts?.presenter.rig.goal ?? this.#earlyPose;
    return pose && cameraOf(pose);
  }

  /** @param {Camera | null} camera null goes back to the start */
  set camera(camera) {
    const pose = poseOf(camera);
    if (!this.#parts || !connected.has(this)) {
      this.#earlyPose = pose;
      return;
    }
    this.#parts.presenter.rig.place(pose);
    if (pose) this.#parts.presenter.halt();
    requestFrame();
  }

  get overlay() {
    return this.#overlay;
  }

  /** @param {OverlayBox[]} boxes */
  set overlay(boxes) {
    this.#overlay = boxes;
    this.#colourOverlay();
  }

  /** Inspect the scene through a lens. Set it again after its state changes. @param {Presenter["lens"]} lens */
  set lens(lens) {
    this.#parts ??= this.#build();
    this.#parts.presenter.lens = lens;
    this.#queueUpdate();
  }

  get manifest() {
    return this.#parts?.presenter.load?.manifest ?? null;
  }

  get hasDetail() {
    return this.#parts?.presenter.load?.hasDetail ?? false;
  }

  resetCamera() {
    this.#parts?.presenter.rig.reset();
    this.#cameraMoved(() => null);
  }

  /**
   * Frame a connected view, and those linked to it, on a box, whichever of them have loaded.
   * @param {Bounds} bounds
   * @param {Camera | null} start null for a view of the whole box
   */
  frameOn(bounds, start) {
    const presenter = this.#parts?.presenter;
    presenter?.rig.forgetFraming();
    presenter?.rig.frame(bounds, poseOf(start));
    presenter?.halt();
    this.#updateLinked();
    requestFrame();
  }

  /** Frame what the view shows now, as for a new case. */
  reframe() {
    this.#parts?.presenter.rig.forgetFraming();
    this.#queueUpdate();
  }

  /**
   * Draw a ready view into a canvas, by default a new one, at any size in pixels.
   * @param {number} width
   * @param {number} height
   */
  capture(width, height, canvas = document.createElement("canvas")) {
    this.#parts?.presenter.paint(canvas, { width, height, density: 1, hurry: false });
    return canvas;
  }

  connectedCallback() {
    this.#parts ??= this.#build();
    connected.add(this);
    for (const name of ["camera", "states", "link"]) this.attributeChangedCallback(name, undefined, null);
    if (this.#earlyPose) this.camera = cameraOf(this.#earlyPose);
    this.#earlyPose = null;
    this.#colourOverlay();

    const { presenter } = this.#parts;
    watch(this, ({ visible = this.#visible, near = this.#near, size = presenter.size }) => {
      // A failure here is met again, and shown, when the view comes into sight.
      if (near && !this.#near && this.hasAttribute("src") && gpu.supported) gpu.loadEngine().catch(() => {});
      this.#visible = visible;
      this.#near = near;
      presenter.size = size;
      this.#queueUpdate();
    });
  }

  disconnectedCallback() {
    connected.delete(this);
    unwatch(this);
    clearTimeout(this.#cameraRest);
    this.#visible = this.#near = false;
    this.#parts?.presenter.link.leave(this.#parts.presenter);
    this.#queueUpdate();
  }

  /** @param {string} name @param {string | null | undefined} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (!this.#parts || !connected.has(this) || before === after) return;
    const { controls, presenter } = this.#parts;
    if (name === "camera") {
      presenter.reference = poseOf(JSON.parse(this.getAttribute("camera") || "null"));
      if (before !== undefined) this.reframe();
    }
    if (name === "link") this.#joinLink(presenter);
    if (name === "camera" || name === "still") this.#limitMotion();
    if (name === "states") controls.offerStates(this.#states);
    if (name === "states" || name === "selected") this.#showSelectedState(controls);
    // At once, so that nobody reads the old scene's status as the new one's.
    if (name === "src" && after !== null) reflectStatus(this, { ...presenter.status, ...this.#waiting });
    this.#queueUpdate();
  }

  /** @returns {NamedState[]} */
  get #states() {
    return JSON.parse(this.getAttribute("states") || "[]");
  }

  get #waiting() {
    const state = /** @type {"loading" | "idle"} */ (this.#visible ? "loading" : "idle");
    return { state, stage: null, problem: null, busy: this.#visible };
  }

  #build() {
    const controls = new Controls(this, {
      retry: () => presenter.retry(),
      reset: () => this.resetCamera(),
      fit: () => this.#announce("scene-fit", null),
      toggleRotation: () => {
        presenter.rig.rotating = !presenter.rig.rotating;
        noteMovement();
        this.#updateLinked();
      },
      select: (name) => {
        this.setAttribute("selected", name);
        this.#announce("scene-select", name);
      },
    });
    const presenter = new Presenter(controls.canvas, () => this.#queueUpdate());
    listenForGestures(controls.canvas, {
      rig: () => presenter.rig,
      moved: () => this.#cameraMoved(() => this.camera),
      reset: () => this.resetCamera(),
    });
    return { controls, presenter };
  }

  /** @param {Presenter} presenter */
  #joinLink(presenter) {
    presenter.link.leave(presenter);
    presenter.link = Link.find(this.getAttribute("link"), presenter.link);
    presenter.link.join(presenter);
    this.#limitMotion();
  }

  #limitMotion() {
    if (!this.#parts) return;
    const { presenter } = this.#parts;
    presenter.rig.glides = !reducedMotion.matches;
    if (reducedMotion.matches || presenter.reference || this.hasAttribute("still")) presenter.halt();
  }

  /** @param {Controls} controls */
  #showSelectedState(controls) {
    const states = this.#states;
    const state = states.find(({ name }) => name === this.getAttribute("selected")) ?? states[0];
    controls.markSelected(state?.name);
    if (!state) return;
    this.setAttribute("src", state.src);
    if (state.poster) this.setAttribute("poster", state.poster);
    else this.removeAttribute("poster");
  }

  #colourOverlay() {
    if (!this.#parts) return;
    this.#parts.presenter.boxes = this.#overlay.map((box) => ({
      ...box,
      color: resolveColour(box.color, this),
    }));
    this.#queueUpdate();
  }

  /** @param {() => Camera | null} report */
  #cameraMoved(report) {
    noteMovement();
    this.#updateLinked();
    clearTimeout(this.#cameraRest);
    this.#cameraRest = setTimeout(() => this.#announce("camera-change", report()), CAMERA_REST_MS);
  }

  #updateLinked() {
    for (const view of connected) {
      if (view.#parts?.presenter.link === this.#parts?.presenter.link) view.#queueUpdate();
    }
  }

  /** Changes made together, such as a new `src` and `poster`, take effect together. */
  #queueUpdate() {
    if (this.#updateQueued) return;
    this.#updateQueued = true;
    queueMicrotask(() => {
      this.#updateQueued = false;
      this.#update();
    });
  }

  #update() {
    if (!this.#parts) return;
    const { controls, presenter } = this.#parts;
    const src = this.getAttribute("src");
    const url = src ? new URL(src, document.baseURI).href : null;
    presenter.want({ url, detail: this.hasAttribute("detail"), visible: this.#visible });
    // Linked views keep their framing, since there a wrong scale should look wrong.
    if (presenter.astray && this.hasAttribute("states") && !presenter.link.name) {
      presenter.rig.forgetFraming();
      presenter.link.frame();
    }
    if (!(this.#near || this.#visible) || presenter.status.state === "failed") presenter.blank();

    const { status } = presenter;
    controls.showPoster(this.getAttribute("poster") || null, this.getAttribute("label") || "3D scene");
    const isRough = status.busy && (status.stage === "preview" || status.stage === "geometry");
    controls.keepPoster(isRough && presenter.rig.goal === presenter.rig.home);
    controls.show(status, presenter.load?.progress ?? 0, presenter.astray);
    if (reflectStatus(this, status)) this.#announce("scene-status", status);
  }

  /** @param {string} type @param {unknown} detail */
  #announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }
}

customElements.define("scene-view", SceneView);
