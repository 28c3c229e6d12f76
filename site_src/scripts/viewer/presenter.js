import { shareFraming } from "./camera/framing.js";
import { boundsAround } from "./camera/pose.js";
import { requestFrame, setVisible } from "./frames.js";
import { gpu } from "./gpu.js";
import { Link } from "./links.js";
import { Library } from "./loading/library.js";
import { Queue } from "./loading/queue.js";
import { LANES } from "./loading/scene-files.js";
import { SceneLoad } from "./loading/scene-load.js";

/**
 * @import { Pose } from "./camera/pose.js"
 * @import { OverlayBox } from "./drawing/overlay.js"
 * @import { StageName } from "../types/artifacts-manifest.js"
 * @import { Status } from "./status.js"
 */

const MOST_DENSITY = 2;
const MOST_PIXELS = 2560 * 1440;
const SOFTWARE_TRIANGLES_PER_MS = 1000;

const queue = new Queue(LANES);
const library = new Library((url) => new SceneLoad(url, queue, () => gpu.loadEngine()));

/** Keeps one canvas showing one scene: holds the scene while visible, and knows when to draw again. */
export class Presenter {
  link = new Link(null);
  /** @type {Pose | null} */
  reference = null;
  /** @type {OverlayBox[]} */
  boxes = [];
  /** @type {import("./drawing/diorama.js").ViewLens | null} */
  lens = null;
  /** In CSS pixels. */
  size = { width: 0, height: 0 };
  /** @type {SceneLoad | null} */
  load = null;

  /** @type {string | null} */
  #url = null;
  #visible = false;
  #engineFailed = false;
  /** @type {{ stage: StageName | null } | null} set while the canvas holds the current scene */
  #shown = null;
  /** @type {{ view: unknown[], version?: number, scale: number, shaded: boolean } | null} */
  #drawn = null;
  #changed;

  /** @param {HTMLCanvasElement} canvas @param {() => void} changed called when the status may differ */
  constructor(canvas, changed) {
    this.canvas = canvas;
    this.#changed = changed;
  }

  get rig() {
    return this.link.rig;
  }

  get focus() {
    if (this.#url) return this.load?.focus ?? null;
    return this.boxes.length ? boundsAround(this.boxes) : null;
  }

  get expectsFocus() {
    return Boolean(this.load && !this.load.problem);
  }

  /** Whether the camera was fitted to a scene of quite another size or place. */
  get astray() {
    const { focus, rig } = this;
    return Boolean(this.#url && focus && rig.bounds && !this.reference && !shareFraming(rig.bounds, focus));
  }

  get settled() {
    return Boolean(this.#shown) && !this.load?.busy && !gpu.lost;
  }

  /** @returns {Status} */
  get status() {
    const active = this.#visible && Boolean(this.#url || this.boxes.length);
    const problem = this.load?.problem ?? (active && !this.#url && this.#engineFailed ? "scene" : null);
    /** @type {Status["state"]} */
    let state = "idle";
    if (active && !gpu.supported) state = "unsupported";
    else if (this.#shown) state = "ready";
    else if (problem === "scene") state = "failed";
    else if (active) state = "loading";

    const behind = this.#drawn?.version !== this.load?.version || !this.#drawn?.shaded;
    const working =
      state === "loading" || (state === "ready" && (this.load?.busy || (behind && !!this.#shot())));
    const context = active && gpu.lost ? "lost" : null;
    const busy = active && working && !context;
    return { state, stage: this.#shown?.stage ?? null, problem, context, busy, rotating: this.rig.rotating };
  }

  /** @param {{ url: string | null, detail: boolean, visible: boolean }} wish */
  want({ url, detail, visible }) {
    const active = visible && Boolean(url || this.boxes.length) && gpu.supported;
    if (url !== this.#url || !(url || this.boxes.length)) this.#shown = this.#drawn = null;
    this.#url = url;
    this.#visible = visible;

    const load = active && url ? library.use(url) : null;
    if (load !== this.load) this.load?.release(this);
    this.load = load;
    load?.hold(this, { detail, changed: this.#changed });
    library.trim();

    if (!active || gpu.lost) {
      gpu.painter?.forget(this);
      this.#drawn = null;
    }
    if (active && !url && !this.#engineFailed && !gpu.painter && !gpu.lost) this.#loadEngineAlone();
    setVisible(this, active);
    this.link.frame();
  }

  retry() {
    this.#engineFailed = false;
    this.load?.retry();
    this.#changed();
  }

  /** Give up the picture's memory, for a view that is far from the screen. */
  blank() {
    this.canvas.width = this.canvas.height = 0;
    this.#shown = this.#drawn = null;
  }

  halt() {
    if (!this.rig.rotating) return;
    this.rig.rotating = false;
    for (const member of this.link.members) member.#changed();
  }

  /** @param {number} scale @returns {import("./frames.js").Need} */
  need(scale) {
    if (!this.size.width || !this.size.height || !gpu.painter || !this.#shot()) return null;
    const drawn = this.#drawn;
    if (!drawn || this.#view().some((part, index) => part !== drawn.view[index])) return "now";
    if (drawn.version !== this.load?.version) return this.#needForNewVersion();
    return !drawn.shaded || (scale === 1 && drawn.scale < 1) ? "soon" : null;
  }

  /** @param {number} scale */
  draw(scale) {
    const { width, height } = this.size;
    const density =
      scale * Math.min(devicePixelRatio, MOST_DENSITY, Math.sqrt(MOST_PIXELS / (width * height)));
    // A preview is about being first, so its shade follows a frame later.
    const hurry = !this.#shown && this.load?.stage === "preview";
    const pixels = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
    const shaded = this.paint(this.canvas, { ...pixels, density, hurry });
    this.#drawn = { view: this.#view(), version: this.load?.version, scale, shaded };
    this.#shown = { stage: this.load?.stage ?? null };
    this.load?.noteDrawn();
    this.#changed();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ width: number, height: number, density: number, hurry: boolean }} how
   */
  paint(canvas, how) {
    const shot = this.#shot();
    if (!shot || !gpu.painter) throw new Error("The view has nothing to draw yet.");
    return gpu.painter.paint(this, canvas, shot, how);
  }

  /**
   * Software takes seconds over a large scene. A stage that the next may replace sooner than it could be
   * drawn waits that long first, so that drawing never holds up the loading.
   * @returns {import("./frames.js").Need}
   */
  #needForNewVersion() {
    if (!this.load?.busy) return "now";
    const patience = gpu.software ? this.load.triangles / SOFTWARE_TRIANGLES_PER_MS : 0;
    return performance.now() < this.load.changedAt + patience ? "later" : "soon";
  }

  #view() {
    return [this.rig.pose, this.size, this.boxes, this.lens?.state, devicePixelRatio];
  }

  /** @returns {import("./drawing/diorama.js").Shot | null} */
  #shot() {
    const { pose, home } = this.rig;
    const { focus, boxes, lens, load } = this;
    const dressed = load?.model && load.manifest && lens?.dress(load.model, load.manifest, load.version);
    const root = dressed ?? load?.model?.root ?? null;
    if (!pose || !home || !focus || (this.#url && !root)) return null;
    const hasStandIns = load?.stage === "geometry";
    return { root, hasStandIns, bounds: this.load?.bounds ?? focus, focus, boxes, pose, home, lens };
  }

  #loadEngineAlone() {
    gpu.loadEngine().then(requestFrame, () => {
      this.#engineFailed = true;
      this.#changed();
    });
  }
}
