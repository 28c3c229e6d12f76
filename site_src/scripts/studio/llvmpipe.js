// Mesa's llvmpipe is slow at multisampled frames. This chooses, for each frame, a quicker way to smooth edges.
import { filterCheaply } from "./oblique-textures.js";
import { ShadeOnce } from "./shade-once.js";
import { Supersample } from "./supersample.js";

/**
 * @import { Mesh, MeshStandardMaterial, PerspectiveCamera, Scene, WebGLRenderer } from "three"
 * @import { Kit } from "../inspection/state.js"
 * @typedef {Mesh<import("three").BufferGeometry, MeshStandardMaterial> & { count?: number }} AnyMesh
 */

/** On real models, the two ways took equally long somewhere between 0.2 and 0.8. */
const DENSE_TRIANGLES_PER_PIXEL = 0.7;
/** Below this, one more pass over the triangles costs less than shading hidden surfaces. */
const SPARSE_TRIANGLES_PER_PIXEL = 0.2;

export class LlvmpipeTechnique {
  /** Whether many frames of the whole scene are coming, in which only the camera moves. */
  isOrbiting = false;

  #shadeOnce;
  #supersample;

  /** @param {Kit} kit */
  constructor(kit) {
    this.#shadeOnce = new ShadeOnce(kit);
    this.#supersample = new Supersample(kit);
  }

  /**
   * In place of `renderer.render`.
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {PerspectiveCamera} camera
   * @param {{ width: number, height: number, lens: object | null }} frame
   */
  render(renderer, scene, camera, frame) {
    const meshes = /** @type {AnyMesh[]} */ (scene.getObjectsByProperty("isMesh", true));
    for (const { material } of meshes) filterCheaply(material);
    const lit = meshes.filter(({ castShadow, material }) => castShadow && material.isMeshStandardMaterial);
    // three.js shows what lies behind refracting glass by drawing it again, from the real materials.
    const refracts = meshes.some(({ material }) => "transmission" in material && material.transmission);
    if (frame.lens || refracts || !lit.length) return renderer.render(scene, camera);

    const density = trianglesOf(lit) / (frame.width * frame.height);
    if (density > DENSE_TRIANGLES_PER_PIXEL && !hasStrokes(scene)) {
      return this.#supersample.render(renderer, scene, camera, frame);
    }
    const savings = { depthFirst: density < SPARSE_TRIANGLES_PER_PIXEL, printGround: this.isOrbiting };
    this.#shadeOnce.render(renderer, scene, camera, frame, lit, savings);
  }
}

/** Points and lines are sized in pixels, and would shrink with the frame. @param {Scene} scene */
const hasStrokes = (scene) => ["isPoints", "isLine"].some((mark) => scene.getObjectByProperty(mark, true));

/** @param {AnyMesh[]} meshes */
const trianglesOf = (meshes) =>
  meshes.reduce(
    (sum, { geometry, count = 1 }) =>
      sum + (count * (geometry.index ?? geometry.attributes.position).count) / 3,
    0,
  );
