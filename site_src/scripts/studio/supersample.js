// Draws a frame at twice its width and height, and shrinks it. llvmpipe takes far longer over a triangle in a
// multisampled frame, so this is the quicker way where triangles are as small as pixels.
import { copyOf, makeFrameTarget } from "./frame-target.js";

/**
 * @import { PerspectiveCamera, Scene, WebGLRenderer } from "three"
 * @import { Kit } from "../inspection/state.js"
 */

export class Supersample {
  #target;
  #screen;

  /** @param {Kit} kit */
  constructor(kit) {
    this.#target = makeFrameTarget(kit);
    // A pixel's middle is the corner of four texels, so one filtered sample is their mean.
    const shrink = copyOf(kit, this.#target, "vec4( position, 1.0 )");
    shrink.depthTest = false;
    this.#screen = new kit.Mesh(new kit.PlaneGeometry(2, 2), shrink);
    this.#screen.frustumCulled = false;
  }

  /**
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {PerspectiveCamera} camera
   * @param {{ width: number, height: number }} frame
   */
  render(renderer, scene, camera, { width, height }) {
    this.#target.setSize(2 * width, 2 * height);
    renderer.setRenderTarget(this.#target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    renderer.render(this.#screen, camera);
  }
}
