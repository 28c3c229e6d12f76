import { PerspectiveCamera, Scene, Vector3 } from "three";
import { boundsAround, cameraOf, centreOf, FRAME_ASPECT, halfHeightAt, radiusOf } from "../camera/pose.js";
import { Daylight, hasCutOuts } from "./daylight.js";
import { Overlay } from "./overlay.js";

/**
 * @import { Object3D, WebGLRenderer } from "three"
 * @import { Bounds, Pose } from "../camera/pose.js"
 * @import { Manifest } from "../../types/artifacts-manifest.js"
 * @import { Model } from "./model.js"
 * @import { OverlayBox } from "./overlay.js"
 *
 * @typedef {object} Shot everything that decides a view's picture
 * @property {Object3D | null} root the scene, which other views may show too
 * @property {boolean} hasStandIns whether its textures are still single pixels
 * @property {Bounds} bounds of all there is to draw
 * @property {Bounds} focus of the part that matters
 * @property {OverlayBox[]} boxes
 * @property {Pose} pose
 * @property {Pose} home
 * @property {ViewLens | null} lens
 *
 * @typedef {object} Technique Another way to make the same frame, for a driver on which it is quicker.
 * @property {(renderer: WebGLRenderer, scene: Scene, camera: PerspectiveCamera, frame: { width: number, height: number, lens: ViewLens | null }) => void} render
 *
 * @typedef {object} ViewLens Changes how one view draws its scene, for the inspector or the explorer's looks.
 * @property {unknown} state The view is drawn again when this is another object.
 * @property {unknown} [shape] Its shadows are cast again when this changes.
 * @property {(model: Model, manifest: Manifest, version: number) => Object3D} dress What to draw.
 * @property {() => (() => void) | undefined} [borrow] Alters the model for one frame, and returns how to undo that.
 * @property {(camera: PerspectiveCamera) => void} aim
 * @property {(camera: PerspectiveCamera) => void} [flatten] Makes the projection orthographic, if the state asks for that.
 * @property {(context: CanvasRenderingContext2D, density: number) => void} [drawOver]
 */

/** What one visible view holds on the GPU besides its scene: light, shade and overlay. */
export class Diorama {
  #scene = new Scene();
  #camera = new PerspectiveCamera();
  #daylight = new Daylight();
  #overlay = new Overlay([], 1);
  /** @type {Shot | null} */
  #last = null;
  /** @type {unknown} */
  #shape;

  constructor() {
    this.#scene.add(this.#daylight, this.#overlay);
  }

  get shaded() {
    return this.#daylight.shaded;
  }

  /**
   * @param {WebGLRenderer} renderer
   * @param {Shot} shot
   * @param {{ width: number, height: number, hurry: boolean }} how `hurry` draws without shade, if it is not cast yet
   * @param {Technique | null} technique
   */
  render(renderer, shot, { width, height, hurry }, technique) {
    this.#arrange(shot);
    this.#aim(shot, width / height);
    if (shot.root) this.#scene.add(shot.root);
    const giveBack = shot.lens?.borrow?.();
    if (!this.shaded && !hurry) this.#daylight.castShade(renderer, this.#scene);
    this.#daylight.switchOn(renderer);
    if (technique) technique.render(renderer, this.#scene, this.#camera, { width, height, lens: shot.lens });
    else renderer.render(this.#scene, this.#camera);
    giveBack?.();
    shot.root?.removeFromParent();
  }

  /** @param {CanvasRenderingContext2D} context @param {number} density */
  drawLabels(context, density) {
    this.#overlay.drawLabels(context, this.#camera, density);
    this.#last?.lens?.drawOver?.(context, density);
  }

  dispose() {
    this.#daylight.dispose();
    this.#overlay.dispose();
  }

  /** @param {Shot} shot */
  #arrange(shot) {
    const last = this.#last;
    this.#last = shot;
    if (shot.boxes !== last?.boxes) {
      this.#overlay.removeFromParent().dispose();
      this.#overlay = new Overlay(shot.boxes, radiusOf(shot.focus));
      this.#scene.add(this.#overlay);
    }
    // A leaf is a solid card until its texture comes, and so is its shadow.
    const isCutOut = last?.hasStandIns && !shot.hasStandIns && shot.root && hasCutOuts(shot.root);
    const hasNewShape = isCutOut || shot.lens?.shape !== this.#shape;
    this.#shape = shot.lens?.shape;
    if (hasNewShape || shot.root !== last?.root || shot.boxes !== last.boxes || shot.home !== last.home) {
      // A lens may move parts, or add some.
      const casters = shot.lens ? null : boundsAround([shot.bounds, ...shot.boxes]);
      this.#daylight.fit(shot.focus, shot.bounds.min[1], shot.home.yaw, casters);
    }
  }

  /** @param {Shot} shot @param {number} aspect */
  #aim({ pose, bounds, boxes, lens }, aspect) {
    const camera = this.#camera;
    camera.position.fromArray(cameraOf(pose).position);
    camera.rotation.set(-pose.pitch, pose.yaw, 0, "YXZ");
    camera.aspect = aspect;
    camera.fov = (Math.atan(halfHeightAt(pose.fov) * Math.max(1, FRAME_ASPECT / aspect)) * 360) / Math.PI;
    lens?.aim(camera);

    const all = boundsAround([bounds, ...boxes]);
    const away = camera.position.distanceTo(new Vector3(...centreOf(all)));
    const reach = radiusOf(all) * 2;
    camera.near = Math.max(away - reach, Math.min(pose.distance, reach) * 0.02);
    camera.far = away + reach;
    camera.updateProjectionMatrix();
    lens?.flatten?.(camera);
  }
}
