// Shows a scene as an inspection state asks. A <scene-view> draws through one when its `lens` is set.
import { casterThrough } from "./caster.js";
import { drawMarks } from "./marks.js";
import { Parts } from "./parts.js";
import { drawRings } from "./rings.js";
import { GLTF_FRAME, pageMatrix, UNTOUCHED } from "./state.js";

/**
 * @import { Object3D, PerspectiveCamera, Plane, Ray } from "three"
 * @import { Point } from "../viewer/camera/pose.js"
 * @import { PackedScene } from "../packed/scene.js"
 * @import { Model } from "../viewer/drawing/model.js"
 * @import { Manifest } from "../types/artifacts-manifest.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 * @import { Inspection, Kit } from "./state.js"
 *
 * @typedef {object} FlatPicture One that covers the view, as a volume's slice does.
 * @property {(context: CanvasRenderingContext2D, density: number) => void} draw
 * @property {(point: Point) => number[]} project
 * @property {(x: number, y: number) => Point | null} pointAt
 *
 * @typedef {object} Inspectable What a kind's model may answer for itself. Points are in the source's coordinates.
 * @property {(state: Inspection, clip: Plane[]) => Object3D} [arrange] What to draw for a state.
 * @property {number} [revision] Rises when the same state would be arranged otherwise.
 * @property {(state: Inspection, manifestUrl: string) => Promise<unknown>} [sharpen] Loads what a state needs.
 * @property {(state: Inspection, width: number, height: number) => FlatPicture | undefined} [flatPicture]
 * @property {(ray: Ray, state: Inspection) => Point | null | undefined} [meet] Undefined leaves it to its surfaces.
 * @property {(point: Point, state: Inspection) => boolean} [shows] False where a surface is see-through.
 * @property {(inspector: import("./inspector.js").Inspector) => Promise<import("./dialog.js").Tools>} [loadTools]
 */

const NOT_ARRANGED = { eye: null, marks: null, ringed: null };

export class Lens {
  state = UNTOUCHED;
  frame = GLTF_FRAME;
  /** @type {Parts | null} */
  parts = null;
  /** @type {(Model & Inspectable) | null} */
  model = null;

  #kit;
  /** @type {SceneView | null} */
  #sharpened = null;
  /** @type {{ key: string, root: Object3D } | null} */
  #arranged = null;
  /** @type {PerspectiveCamera | null} the last frame's */
  #camera = null;

  /** @param {Kit} kit */
  constructor(kit) {
    this.#kit = kit;
  }

  /**
   * What to draw in place of the model's own root.
   * @param {Model} model
   * @param {Manifest} manifest
   * @param {number} version rises as textures arrive
   */
  dress(model, manifest, version) {
    if (model !== this.model) {
      this.dispose();
      this.model = model;
      this.frame = manifest.frame ?? GLTF_FRAME;
      this.parts = "namesOf" in model ? new Parts(this.#kit, /** @type {PackedScene} */ (model)) : null;
    }
    // A new root has its shadows cast again, which a camera move or a mark does not call for.
    const key = JSON.stringify([version, this.model?.revision, { ...this.state, ...NOT_ARRANGED }]);
    if (key !== this.#arranged?.key) {
      const root = (this.parts ?? this.model)?.arrange?.(this.state, this.#clip()) ?? model.root;
      this.#arranged = { key, root };
    }
    return this.#arranged.root;
  }

  /** Load whatever the state needs for a picture at full resolution. @param {SceneView} view */
  async sharpen(view) {
    // The lens meets its model when it first draws it.
    if (this.#sharpened !== view) view.capture(1, 1);
    this.#sharpened = view;
    await this.model?.sharpen?.(this.state, manifestUrl(view));
  }

  /** @param {PerspectiveCamera} camera already where the view would have it */
  aim(camera) {
    const { eye } = this.state;
    this.#camera = camera;
    if (!eye) return;
    camera.fov = eye.fov_deg;
    camera.position.copy(this.toPage(eye.position));
    camera.up.fromArray(eye.up).transformDirection(this.#toPage);
    camera.lookAt(this.toPage(eye.target));
  }

  /** @param {PerspectiveCamera} camera with its depth range and projection set */
  flatten({ projectionMatrix, projectionMatrixInverse, aspect, near, far }) {
    const half = ((this.state.eye?.field ?? 0) * (this.frame.scale ?? 1)) / 2;
    if (!half) return;
    projectionMatrix.makeOrthographic(-half * aspect, half * aspect, half, -half, near, far);
    projectionMatrixInverse.copy(projectionMatrix).invert();
  }

  /** @param {CanvasRenderingContext2D} context @param {number} density */
  drawOver(context, density) {
    const { width, height } = context.canvas;
    const slice = this.model?.flatPicture?.(this.state, width, height);
    slice?.draw(context, density);
    /** @param {Point} point */
    const project = (point) => {
      const { x, y, z } = this.toPage(point).project(/** @type {PerspectiveCamera} */ (this.#camera));
      return Math.abs(z) < 1 ? [((1 + x) / 2) * width, ((1 - y) / 2) * height] : null;
    };
    const { marks, ringed = [], crosshair, crosshairShown } = this.state;
    drawRings(context, ringed, { density, project });
    const spot = crosshairShown && crosshair && !slice ? [{ points: [crosshair] }] : [];
    drawMarks(context, [...marks, ...spot], {
      unit: this.frame.unit,
      density,
      project: slice?.project ?? project,
    });
  }

  /**
   * What the last frame shows at a place in a picture of the given size.
   * @param {number} x @param {number} y @param {number} width @param {number} height
   * @returns {{ name: string, point: Point } | null}
   */
  pick(x, y, width, height) {
    const slice = this.model?.flatPicture?.(this.state, width, height);
    if (slice) return named(slice.pointAt(x, y));
    if (!this.#camera || !this.#arranged) return null;
    const caster = casterThrough(this.#kit, this.#camera, [x, y], [width, height]);
    const [clip] = this.#clip();
    const met = this.model?.meet?.(caster.ray.clone().applyMatrix4(this.#toPage.invert()), this.state);
    if (met !== undefined) return named(met);
    const hit = caster
      .intersectObject(this.#arranged.root)
      .find(
        ({ point }) =>
          (!clip || clip.distanceToPoint(point) >= 0) &&
          (this.model?.shows?.(this.toSource(point), this.state) ?? true),
      );
    return hit ? { name: hit.object.name, point: this.toSource(hit.point) } : null;
  }

  /** @param {Point} point */
  toPage(point) {
    return new this.#kit.Vector3(...point).applyMatrix4(this.#toPage);
  }

  /** @param {{ x: number, y: number, z: number }} point @returns {Point} */
  toSource({ x, y, z }) {
    return new this.#kit.Vector3(x, y, z).applyMatrix4(this.#toPage.invert()).toArray();
  }

  dispose() {
    this.parts?.dispose();
    this.model = this.#arranged = this.parts = null;
  }

  get #toPage() {
    return pageMatrix(this.#kit, this.frame);
  }

  /** @returns {Plane[]} */
  #clip() {
    const { enabled, origin, normal } = this.state.clip;
    // three.js keeps the side that the normal points to.
    const kept = new this.#kit.Vector3(...normal).negate().transformDirection(this.#toPage);
    return enabled ? [new this.#kit.Plane().setFromNormalAndCoplanarPoint(kept, this.toPage(origin))] : [];
  }
}

/** @param {Point | null} point */
const named = (point) => point && { name: "", point };

/** @param {SceneView} view */
export const manifestUrl = (view) => new URL(view.getAttribute("src") ?? "", document.baseURI).href;
