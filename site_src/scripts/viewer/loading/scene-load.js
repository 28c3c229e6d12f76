import { download } from "./download.js";

/**
 * @import { Bounds } from "../camera/pose.js"
 * @import { Model, SceneFile } from "../drawing/model.js"
 * @import { Queue } from "./queue.js"
 *
 * @typedef {"preview" | "geometry" | "textures" | "detail"} Stage
 * @typedef {"scene" | "geometry" | "textures" | "detail"} Problem
 * @typedef {{ name: Stage, files: string[] }} StageFiles
 * @typedef {{ detail: boolean, changed: () => void }} Interest
 * @typedef {Pick<typeof import("../drawing/engine.js"), "decodeModel" | "kit">} Decoder
 *
 * @typedef {object} Manifest
 * @property {import("../../inspection/state.js").Frame} [frame] of a source that is not glTF
 * @property {true} [volume]
 * @property {string} [atoms] a file of a molecule's atoms
 * @property {StageFiles[]} stages
 * @property {string[]} detail
 * @property {Record<string, number>} bytes of each file
 * @property {Bounds} bounds
 * @property {Bounds} focus
 * @property {number} triangles
 */

export const LANES = { geometry: 2, textures: 2 };

/** Every view gets something to show before any view gets more. */
const RANKS = { manifest: 0, first: 1, later: 2 };

/**
 * One scene on its way in, shared by all the views that show it. It downloads only while a view holds
 * it, and goes on from where it stopped.
 */
export class SceneLoad {
  /** @type {Model | null} */
  model = null;
  /** @type {Stage | null} the last one that `model` has in full */
  stage = null;
  /** Rises whenever `model` looks different. */
  version = 0;
  /** When it last rose. */
  changedAt = 0;
  /** @type {Problem | null} */
  problem = null;
  /** In the page and on the GPU together. */
  bytes = 0;

  #url;
  #queue;
  #loadEngine;
  /** @type {Manifest | null} */
  #manifest = null;
  /** @type {Map<object, Interest>} */
  #holders = new Map();
  /** @type {Set<string>} texture files that the model has */
  #applied = new Set();
  /** @type {Map<string, number>} how much of each file has come */
  #received = new Map();
  /** @type {AbortController | null} stops the work under way */
  #run = null;
  #markDrawn = () => {};
  #drawn = new Promise((resolve) => {
    this.#markDrawn = () => resolve(null);
  });

  /** @param {string} url @param {Queue<keyof typeof LANES>} queue @param {() => Promise<Decoder>} loadEngine */
  constructor(url, queue, loadEngine) {
    this.#url = url;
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
    return this.#manifest;
  }

  get bounds() {
    return this.#manifest?.bounds ?? null;
  }

  get focus() {
    return this.#manifest?.focus ?? null;
  }

  get triangles() {
    return this.#manifest?.triangles ?? 0;
  }

  get hasDetail() {
    return this.#files("detail").length > 0;
  }

  /** From 0 to 1. */
  get progress() {
    const basics = [...this.#files("preview"), ...this.#files("geometry"), ...this.#files("textures")];
    let total = 0;
    let received = 0;
    for (const file of this.stage === "textures" ? this.#files("detail") : basics) {
      const size = this.#manifest?.bytes[file] ?? 0;
      total += size;
      received += size * (this.#received.get(file) ?? 0);
    }
    return total ? received / total : 0;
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
    this.#manifest ??= await this.#fetch(this.#url, readManifest, "geometry", {
      rank: RANKS.manifest,
      signal,
    });
    this.#notify();
    // The full geometry makes up for a preview that fails.
    if (!this.model) await this.#loadModel("preview", engine, signal).catch(() => signal.throwIfAborted());
    if (this.stage !== "geometry") await this.#loadModel("geometry", engine, signal);
    await this.#drawn;
    await this.#loadTextures("textures", signal);
  }

  /** @param {"preview" | "geometry"} stage @param {Promise<Decoder>} engine @param {AbortSignal} signal */
  async #loadModel(stage, engine, signal) {
    const names = this.#files(stage);
    if (!names.length) throw new Error(`The scene has no ${stage}.`);
    const rank = this.model ? RANKS.later : RANKS.first;
    /** @param {boolean} fresh */
    const fetchAll = (fresh) =>
      Promise.all(
        names.map((name) =>
          this.#fetch(name, (bytes) => ({ name, bytes }), "geometry", { rank, signal, fresh }),
        ),
      );
    const [decoder, cached] = await Promise.all([this.#decoder(engine), fetchAll(false)]);
    /** @param {SceneFile[]} files */
    const decode = (files) => this.#queue.run("geometry", () => decoder(files), { signal });
    // There is no telling which file is damaged, so the second try fetches them all.
    const model = await decode(cached).catch(async () => decode(await fetchAll(true)));
    if (signal.aborted) model.dispose();
    signal.throwIfAborted();
    this.model?.dispose();
    this.model = model;
    this.stage = stage;
    this.#modelChanged();
  }

  /** @param {Promise<Decoder>} engine @returns {Promise<(files: SceneFile[]) => Promise<Model>>} */
  async #decoder(engine) {
    const { decodeModel, kit } = await engine;
    const { volume, frame } = this.#manifest ?? {};
    if (!volume || !frame) return decodeModel;
    const { decodeVolume } = await import("../../volume/volume.js");
    return (files) => decodeVolume(kit, files, frame);
  }

  /** A file that fails does not hold up the others. @param {"textures" | "detail"} stage @param {AbortSignal} signal */
  async #loadTextures(stage, signal) {
    const model = /** @type {Model} */ (this.model);
    const missing = this.#files(stage).filter((file) => !this.#applied.has(file));
    const results = await Promise.allSettled(
      missing.map(async (file) => {
        const rank = stage === "detail" ? RANKS.later : RANKS.first;
        await this.#fetch(file, (bytes) => model.applyTextures(bytes), "textures", { rank, signal });
        this.#applied.add(file);
        this.#modelChanged();
      }),
    );
    signal.throwIfAborted();
    for (const result of results) if (result.status === "rejected") throw result.reason;
    this.stage = stage;
    this.#modelChanged();
  }

  /**
   * @template T
   * @param {string} file relative to the manifest
   * @param {(bytes: ArrayBuffer) => T | Promise<T>} decode
   * @param {keyof typeof LANES} lane
   * @param {{ rank: number, signal: AbortSignal, fresh?: boolean }} options
   */
  #fetch(file, decode, lane, { rank, signal, fresh }) {
    /** @param {number} fraction */
    const onProgress = (fraction) => {
      this.#received.set(file, fraction);
      this.#notify();
    };
    const job = () => download(new URL(file, this.#url).href, decode, { signal, onProgress, fresh });
    return this.#queue.run(lane, job, { signal, rank });
  }

  /** @param {Stage} name */
  #files(name) {
    if (name === "detail") return this.#manifest?.detail ?? [];
    return this.#manifest?.stages.find((stage) => stage.name === name)?.files ?? [];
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

/** @type {Record<Stage | "nothing", Problem>} */
const PROBLEM_AFTER = {
  nothing: "scene",
  preview: "geometry",
  geometry: "textures",
  textures: "detail",
  detail: "detail",
};

/** @param {ArrayBuffer} bytes @returns {Manifest} */
function readManifest(bytes) {
  const manifest = JSON.parse(new TextDecoder().decode(bytes));
  if (!Array.isArray(manifest.stages) || !manifest.focus) throw new Error("This is not a scene's manifest.");
  return manifest;
}
