// Draws the depths of solid surfaces before their colours, so that nothing behind them is shaded.
import { renderOnly } from "./render-only.js";

/**
 * @import { PerspectiveCamera, Scene, WebGLRenderer } from "three"
 * @import { Kit } from "../inspection/state.js"
 * @import { LitMesh } from "./shade-once.js"
 */

export class DepthFirst {
  #material;

  /** @param {Kit} kit */
  constructor(kit) {
    // A hair behind the surface, since two programs need not round a depth alike.
    this.#material = new kit.MeshBasicMaterial({
      colorWrite: false,
      polygonOffset: true,
      polygonOffsetUnits: 4,
    });
  }

  /**
   * Clear the target, and leave only depths in it.
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {PerspectiveCamera} camera @param {LitMesh[]} meshes
   */
  render(renderer, scene, camera, meshes) {
    const solid = meshes.filter(({ material }) => !material.alphaTest);
    scene.overrideMaterial = this.#material;
    // A shadow map that is due waits for the next pass, which has the cut-outs too.
    renderer.shadowMap.enabled = false;
    renderOnly(renderer, scene, camera, solid);
    renderer.shadowMap.enabled = true;
    scene.overrideMaterial = null;
  }
}
