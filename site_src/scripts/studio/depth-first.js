// Draws the depths of solid surfaces before their colours, so that nothing behind them is shaded.

/**
 * @import { Mesh, MeshStandardMaterial, PerspectiveCamera, Scene, WebGLRenderer } from "three"
 * @import { Kit } from "../inspection/state.js"
 */

const SOLID = 3;

export class DepthFirst {
  #material;

  /** @param {Kit} kit */
  constructor(kit) {
    // A hair behind the surface, since two programs need not round a depth alike.
    this.#material = new kit.MeshBasicMaterial({ colorWrite: false, polygonOffset: true, polygonOffsetUnits: 4 });
  }

  /**
   * In place of `renderer.render`.
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {PerspectiveCamera} camera
   * @param {Mesh<import("three").BufferGeometry, MeshStandardMaterial>[]} meshes the opaque ones
   */
  render(renderer, scene, camera, meshes) {
    // three.js would look up every program again if the lights changed between passes.
    for (const light of scene.getObjectsByProperty("isLight", true)) {
      if (light.layers.test(camera.layers)) light.layers.enable(SOLID);
    }
    for (const mesh of meshes) if (!mesh.material.alphaTest) mesh.layers.enable(SOLID);
    const { mask } = camera.layers;
    camera.layers.set(SOLID);
    scene.overrideMaterial = this.#material;
    // A shadow map that is due waits for the next pass, which has the cut-outs too.
    renderer.shadowMap.enabled = false;
    renderer.render(scene, camera);
    renderer.shadowMap.enabled = true;
    scene.overrideMaterial = null;
    camera.layers.mask = mask;

    renderer.autoClear = false;
    renderer.render(scene, camera);
    renderer.autoClear = true;
  }
}
