// One scene under inspection: its state, what a click does, and the report.
import { gunzipped } from "../packed/container.js";
import { download } from "../viewer/loading/download.js";
import { Catalogue } from "./catalogue.js";
import { manifestUrl } from "./lens.js";
import { MARK_KINDS, markValue } from "./marks.js";

/**
 * @import { Point } from "../viewer/camera/pose.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 * @import { Entry } from "./catalogue.js"
 * @import { Lens } from "./lens.js"
 * @import { Inspection, Mark } from "./state.js"
 * @typedef {"select" | (typeof MARK_KINDS)[number]} Tool
 */

/** Fires `change` whenever the state does, and `catalogue` when more names are known. */
export class Inspector extends EventTarget {
  /** @type {Tool} */
  #tool = "select";
  /** @type {Mark | null} a measurement that still lacks points */
  #unfinished = null;
  catalogue = new Catalogue([]);
  /** @type {Entry[]} In the order that they were selected. */
  selection = [];
  note = "";
  #lens;

  /** @param {SceneView} view @param {Lens} lens */
  constructor(view, lens) {
    super();
    this.view = view;
    this.#lens = lens;
  }

  get state() {
    return this.#lens.state;
  }

  get unit() {
    return this.#lens.frame.unit;
  }

  /** The address of the scene's manifest, to which its files' names are relative. */
  get url() {
    return manifestUrl(this.view);
  }

  get marks() {
    return this.state.marks.filter((mark) => mark !== this.#unfinished);
  }

  /** How many more points the measurement under way needs. */
  get pointsLacking() {
    return this.#tool === "select"
      ? 0
      : MARK_KINDS.indexOf(this.#tool) + 1 - (this.#unfinished?.points.length ?? 0);
  }

  /** @param {Partial<Inspection>} changes */
  change(changes) {
    this.#lens.state = { ...this.state, ...changes };
    this.view.lens = this.#lens;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Tool} tool */
  use(tool) {
    const { marks } = this;
    this.#tool = tool;
    this.#unfinished = null;
    this.change({ marks });
  }

  /** Learns the scene's names. From then on, a measurement on a molecule snaps to the nearest atom. */
  async loadNames() {
    const parts = this.#lens.parts?.names ?? [];
    const file = this.view.manifest?.atoms;
    const read = async (/** @type {any} */ bytes) => new Response(await gunzipped(bytes)).json();
    // The parts are known even if the atoms fail.
    if (!this.catalogue.parts.length) this.catalogue = new Catalogue(parts);
    if (file) this.catalogue = new Catalogue(parts, await download(new URL(file, this.url).href, read));
    this.selection = this.catalogue.named(this.selection.map(({ name }) => name));
    this.dispatchEvent(new Event("catalogue"));
  }

  /** @param {Entry[]} selection @param {Partial<Inspection>} [changes] to make at the same time */
  select(selection, changes) {
    this.selection = selection;
    const selected = [...new Set(selection.flatMap(({ parts }) => parts))];
    const ringed = selection.flatMap(({ name, points }) => (points.length ? { text: name, points } : []));
    this.change({ ...changes, selected, ringed });
  }

  /** The reader chose a name from the list. While measuring, an atom is the next point. @param {Entry} entry */
  choose(entry) {
    const isOneAtom = entry.kind === "atom" && entry.points.length === 1;
    if (this.#tool !== "select" && isOneAtom) this.#addPoint(entry.name, entry.points[0]);
    else this.#toggle(entry);
  }

  /** The reader clicked on a part, or on nothing. @param {{ name: string, point: Point } | null} hit */
  touch(hit) {
    if (this.#tool === "select") {
      const [entry] = this.catalogue.named(hit ? [hit.name] : []);
      if (this.state.crosshairShown) this.change({ crosshair: hit?.point ?? this.state.crosshair });
      else if (entry) this.#toggle(entry);
      else this.select([]);
    } else if (hit) {
      const { name, point } = this.catalogue.nearestAtom(hit.point) ?? { name: "", point: hit.point };
      this.#addPoint(name, point);
    }
  }

  /** The camera, selection and measurements, in the source file's coordinates. */
  report() {
    const { camera } = this.view;
    const { hidden, clip, crosshair, crosshairShown, window } = this.state;
    const inSource = (/** @type {Point} */ [x, y, z]) => this.#lens.toSource({ x, y, z });
    return {
      unit: this.unit || null,
      camera: camera && {
        position: inSource(camera.position),
        target: inSource(camera.target),
        fov: camera.fov,
      },
      selected: this.selection.map(({ name }) => name),
      hidden,
      clip: clip.enabled ? clip : null,
      ...(crosshairShown && { crosshair, window }),
      marks: this.marks.map((mark) => ({
        kind: MARK_KINDS[mark.points.length - 1],
        ...mark,
        value: markValue(mark),
      })),
    };
  }

  /** @param {Entry} entry */
  #toggle(entry) {
    const others = this.selection.filter((other) => other !== entry);
    this.select(others.length < this.selection.length ? others : [...others, entry]);
  }

  /** @param {string} name The atom's, if it is one. @param {Point} point */
  #addPoint(name, point) {
    const { marks, pointsLacking } = this;
    const points = [...(this.#unfinished?.points ?? []), point];
    const text =
      this.#tool === "note"
        ? this.note || name || "Note"
        : [this.#unfinished?.text, name].filter(Boolean).join(" – ");
    const mark = { points, text };
    this.#unfinished = pointsLacking > 1 ? mark : null;
    this.change({ marks: [...marks, mark] });
  }
}
