import { sceneModule } from "../../artifacts/kinds.js";
import { RANKS, SceneFiles } from "./scene-files.js";

/**
 * @import { Engine } from "../../artifacts/kinds.js"
 * @import { Manifest, StageName } from "../../types/artifacts-manifest.js"
 * @import { Model, SceneFile } from "../drawing/model.js"
 * @import { Queue } from "./queue.js"
 * @import { LANES } from "./scene-files.js"
 *
 * @typedef {"scene" | "geometry" | "textures" | "detail"} Problem
 * @typedef {{ detail: boolean, changed: () => void }} Interest
 */

const TRIANGLES_PER_GAUSSIAN = 4;

/**
 * One scene on its way in, shared by all the views that show it. It downloads only while a view holds
 * it, and goes on from where it stopped.
 */
export class SceneLoad {
  /** @type {Model | null} */
  model = null;
  /** @type {StageName | null} the last one that `model` has in full */
  stage = null;
  /** Rises whenever `model` looks different. */
  version = 0;
  /** When it last rose. */
  changedAt = 0;
  /** @type {Problem | null} */
  problem = null;
  /** In the page and on the GPU together. */
  bytes = 0;

  #files;
  #queue;
  #loadEngine;
  /** @type {Map<object, Interest>} */
  #holders = new Map();
  /** @type {Set<string>} texture files that the model has */
  #applied = new Set();
  /** @type {AbortController | null} stops the work under way */
  #run = null;
  #markDrawn = () => {};
  #drawn = new Promise((resolve) => {
    this.#markDrawn = () => resolve(null);
  });

  /** @param {string} url @param {Queue<keyof typeof LANES>} queue @param {() => Promise<Engine>} loadEngine */
  constructor(url, queue, loadEngine) {
    this.#files = new SceneFiles(url, queue, () => this.#notify());
    this.#queue = queue;
    this.#loadEngine = loadEngine;
  }

  get idle() {
    return this.#holders.size === 0;
  }

  get busy() {
    return this.#run !== null;
  }

  get manifest() {
    return this.#files.manifest;
  }

  get bounds() {
    return this.manifest?.bounds ?? null;
  }

  get focus() {
    return this.manifest?.focus ?? null;
  }

  /** Or as many as would be as slow to draw. */
  get triangles() {
    return this.manifest?.triangles ?? TRIANGLES_PER_GAUSSIAN * (this.manifest?.splats?.count ?? 0);
  }

  get hasDetail() {
    return this.#files.of("detail").length > 0;
  }

  /** From 0 to 1. */
  get progress() {
    return this.#files.progress(this.stage === "textures" ? ["detail"] : ["preview", "geometry", "textures"]);
  }

  /** @param {object} holder @param {Interest} interest */
  hold(holder, interest) {
    this.#holders.set(holder, interest);
    this.#steer();
  }

  /** @param {object} holder */
  release(holder) {
    this.#holders.delete(holder);
    if (this.idle) this.problem = null;
    this.#steer();
  }

  retry() {
    this.problem = null;
    this.#steer();
  }

  /** A view has drawn the model, so textures no longer compete with the first frame. */
  noteDrawn() {
    this.#markDrawn();
  }

  dispose() {
    this.model?.dispose();
  }

  /** Start or stop, to match what the holders want. */
  #steer() {
    const detail = [...this.#holders.values()].some((interest) => interest.detail);
    if (!detail && this.problem === "detail") this.problem = null;
    const complete = this.stage === "detail" || (this.stage === "textures" && !(detail && this.hasDetail));
    const wanted = !this.idle && !this.problem && !complete;
    if (wanted === this.busy) return;

    this.#run?.abort();
    this.#run = null;
    if (wanted) {
      this.#run = new AbortController();
      this.#work(this.#run.signal);
    }
    this.#notify();
  }

  /** @param {AbortSignal} signal */
  async #work(signal) {
    try {
      if (this.stage === "textures") await this.#loadTextures("detail", signal);
      else await this.#loadBasics(signal);
    } catch {
      if (!signal.aborted) this.problem = PROBLEM_AFTER[this.stage ?? "nothing"];
    }
    if (signal.aborted) return;
    // After a failure, the other files of the stage may still be coming.
    this.#run?.abort();
    this.#run = null;
    this.#steer();
    this.#notify();
  }

  /** @param {AbortSignal} signal */
  async #loadBasics(signal) {
    const engine = this.#loadEngine();
    // Its failure is met where it is awaited, unless the manifest fails first.
    engine.catch(() => {});
    await this.#files.loadManifest(signal);
    this.#notify();
    // The full geometry makes up for a preview that fails.
    if (!this.model) {
      const preview = this.#fetchStage("preview", signal);
      await this.#loadModel("preview", preview, engine, signal).catch(() => signal.throwIfAborted());
    }
    if (this.stage === "geometry") return this.#loadTextures("textures", signal);
    const geometry = this.#fetchStage("geometry", signal);
    const decoded = this.#loadModel("geometry", geometry, engine, signal);
    // The textures come while the geometry is decoded.
    await Promise.all([decoded, geometry.then(() => this.#loadTextures("textures", signal, decoded))]);
  }

  /** @param {"preview" | "geometry"} stage @param {AbortSignal} signal */
  async #fetchStage(stage, signal, fresh = false) {
    const names = this.#files.of(stage);
    if (!names.length) throw new Error(`The scene has no ${stage}.`);
    const options = { rank: this.model ? RANKS.later : RANKS.first, signal, fresh };
    return Promise.all(
      names.map((name) => this.#files.fetch(name, (bytes) => ({ name, bytes }), "geometry", options)),
    );
  }

  /**
   * @param {"preview" | "geometry"} stage @param {Promise<SceneFile[]>} coming its files
   * @param {Promise<Engine>} engine @param {AbortSignal} signal
   */
  async #loadModel(stage, coming, engine, signal) {
    const [decoder, cached] = await Promise.all([this.#decoder(engine), coming]);
    /** @param {SceneFile[]} files */
    const decode = (files) => this.#queue.run("geometry", () => decoder(files), { signal });
    // There is no telling which file is damaged, so the second try fetches them all.
    const model = await decode(cached).catch(async () => decode(await this.#fetchStage(stage, signal, true)));
    if (signal.aborted) model.dispose();
    signal.throwIfAborted();
    this.model?.dispose();
    this.model = model;
    this.stage = stage;
    this.#modelChanged();
  }

  /** @param {Promise<Engine>} engine @returns {Promise<(files: SceneFile[]) => Promise<Model>>} */
  async #decoder(engine) {
    const manifest = /** @type {Manifest} */ (this.manifest);
    const [{ decode }, loaded] = await Promise.all([sceneModule(manifest), engine]);
    return (files) => decode(files, manifest, loaded);
  }

  /**
   * A file that fails does not hold up the others.
   * @param {"textures" | "detail"} stage @param {AbortSignal} signal
   * @param {Promise<void>} [decoded] settles when the model is the one that they belong to
   */
  async #loadTextures(stage, signal, decoded) {
    await this.#drawn;
    const rank = stage === "detail" ? RANKS.later : RANKS.first;
    /** @param {ArrayBuffer} bytes */
    const apply = async (bytes) => void (await this.model?.applyTextures(bytes));
    /** @param {ArrayBuffer} bytes */
    const applyOrKeep = async (bytes) => (this.stage === "preview" ? bytes : apply(bytes));
    const missing = this.#files.of(stage).filter((file) => !this.#applied.has(file));
    const results = await Promise.allSettled(
      missing.map(async (file) => {
        // A file that comes before its model waits outside the queue, where it holds up no other view.
        const early = await this.#files.fetch(file, applyOrKeep, "textures", { rank, signal });
        if (early) {
          await decoded;
          const fetchAgain = () => this.#files.fetch(file, apply, "textures", { rank, signal, fresh: true });
          await apply(early).catch(fetchAgain);
        }
        this.#applied.add(file);
        this.#modelChanged();
      }),
    );
    await decoded;
    signal.throwIfAborted();
    for (const result of results) if (result.status === "rejected") throw result.reason;
    this.stage = stage;
    this.#modelChanged();
  }

  #modelChanged() {
    this.version++;
    this.changedAt = performance.now();
    this.bytes = this.model?.measureBytes() ?? 0;
    this.#notify();
  }

  #notify() {
    for (const { changed } of this.#holders.values()) changed();
  }
}

/** @type {Record<StageName | "nothing", Problem>} */
const PROBLEM_AFTER = {
  nothing: "scene",
  preview: "geometry",
  geometry: "textures",
  textures: "detail",
  detail: "detail",
};
