// The shade on the floor is the same in every frame of a video, so it is drawn once, from above.
import { copyOf, makeFrameTarget } from "./frame-target.js";
import { renderOnly } from "./render-only.js";

/**
 * @import { Object3D, Scene, WebGLRenderer } from "three"
 * @import { Kit } from "../inspection/state.js"
 */

export class GroundPrint {
  #target;
  #camera;
  #material;
  /** @type {WeakRef<Object3D> | null} each view has a floor of its own, whose light an orbit does not move */
  #printed = null;

  /** @param {Kit} kit */
  constructor(kit) {
    this.#target = makeFrameTarget(kit, { depthBuffer: false });
    this.#camera = new kit.OrthographicCamera();
    this.#camera.rotation.x = -Math.PI / 2;
    this.#material = copyOf(kit, this.#target, "projectionMatrix * modelViewMatrix * vec4( position, 1.0 )");
    Object.assign(this.#material, { transparent: true, premultipliedAlpha: true, depthWrite: false });
  }

  /**
   * A material to take the place of the floor's. The shadow map must have been drawn.
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {Object3D} ground @param {number} texels a side
   */
  materialFor(renderer, scene, ground, texels) {
    if (this.#printed?.deref() === ground && this.#target.width === texels) return this.#material;
    this.#printed = new WeakRef(ground);
    const { x, y, z } = ground.scale.clone().multiplyScalar(0.5);
    Object.assign(this.#camera, { left: -x, right: x, top: z, bottom: -z, near: -y, far: y });
    this.#camera.position.copy(ground.position);
    this.#camera.updateProjectionMatrix();
    this.#target.setSize(texels, texels);
    renderer.setRenderTarget(this.#target);
    renderOnly(renderer, scene, this.#camera, [ground]);
    renderer.setRenderTarget(null);
    return this.#material;
  }
}
