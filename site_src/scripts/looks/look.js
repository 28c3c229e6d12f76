// The lens through which a panel is drawn in clay, in motion, or as its error map.
import { casterThrough } from "../inspection/caster.js";
import { Styles } from "./styles.js";

/**
 * @import { Object3D, PerspectiveCamera } from "three"
 * @import { Kit } from "../inspection/state.js"
 * @import { Manifest } from "../types/artifacts-manifest.js"
 * @import { Model } from "../viewer/drawing/model.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 *
 * @typedef {object} LookState Never changed in place, since a new one is what has the view drawn again.
 * @property {string} style "clay", "normals" or "wireframe". Any other leaves the scene's own materials.
 * @property {Object3D | null} standIn Drawn in place of the scene.
 * @property {(() => () => void) | null} pose Moves the scene to one moment, and returns how to move it back.
 */

export class Look {
  /** @type {LookState} */
  state = { style: "", standIn: null, pose: null };
  /** @type {Model | null} */
  model = null;
  /** Called when a model arrives, or takes the place of its preview. */
  onModel = () => {};
  /** @type {PerspectiveCamera | null} the last frame's */
  #camera = null;
  #styles;
  #triangles = 0;

  /** @param {SceneView} view @param {Kit} kit */
  constructor(view, kit) {
    this.view = view;
    this.kit = kit;
    this.#styles = new Styles(kit);
  }

  /** Whatever makes the shadows of the last frame wrong, when it changes. */
  get shape() {
    return this.state.pose ?? this.state.style;
  }

  /** @param {Partial<LookState>} changes */
  change(changes) {
    this.state = { ...this.state, ...changes };
    this.view.lens = this;
  }

  /** @param {Model} model @param {Manifest} manifest */
  dress(model, manifest) {
    if (model !== this.model) queueMicrotask(() => this.onModel());
    this.model = model;
    this.#triangles = manifest.triangles ?? 0;
    return this.state.standIn ?? model.root;
  }

  /** Other views may show the same model, so it is changed only while this one is drawn. */
  borrow() {
    const { style, standIn, pose } = this.state;
    if (standIn || !this.model?.takesStyles) return undefined;
    const undos = [this.#styles.wear(this.model.root, style, this.#triangles), pose?.()];
    return () => {
      for (const undo of undos) undo?.();
    };
  }

  /** @param {PerspectiveCamera} camera */
  aim(camera) {
    this.#camera = camera;
  }

  /**
   * The ray through a place in the last frame.
   * @param {number} x @param {number} y @param {number} width @param {number} height
   */
  casterAt(x, y, width, height) {
    return this.#camera && casterThrough(this.kit, this.#camera, [x, y], [width, height]);
  }

  dispose() {
    this.view.lens = null;
    this.#styles.dispose();
  }
}
