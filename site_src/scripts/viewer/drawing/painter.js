import { NeutralToneMapping, WebGLRenderer } from "three";
import { Diorama } from "./diorama.js";

/** @import { Shot, Technique } from "./diorama.js" */

/** Draws every view of the page through one WebGL context, and copies each picture to the view's canvas. */
export class Painter {
  /** @type {Technique | null} */
  technique = null;

  #renderer;
  /** @type {Map<object, Diorama>} */
  #dioramas = new Map();
  /** @type {Map<object, { width: number, height: number }>} */
  #sizes = new Map();

  /** @param {WebGL2RenderingContext} context @param {string} driver */
  constructor(context, driver) {
    this.#renderer = new WebGLRenderer({ canvas: context.canvas, context });
    // Now and then, llvmpipe's anisotropic filter takes a minute over one frame of a large scene.
    if (driver.includes("llvmpipe")) {
      const avoidFilter = () => {
        this.#renderer.capabilities.getMaxAnisotropy = () => 1;
      };
      avoidFilter();
      // three.js makes new `capabilities` for a restored context.
      context.canvas.addEventListener("webglcontextrestored", avoidFilter);
    }
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.toneMappingExposure = 1.1;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.localClippingEnabled = true;
    this.#renderer.setClearAlpha(0);
    // three.js uploads geometry and textures again by itself, but what was drawn into shadow maps is gone.
    context.canvas.addEventListener("webglcontextlost", () => {
      for (const view of this.#dioramas.keys()) this.forget(view);
    });
  }

  /**
   * @param {object} view whose light and shade to use
   * @param {HTMLCanvasElement} canvas
   * @param {Shot} shot
   * @param {{ width: number, height: number, density: number, hurry: boolean }} how the size is in canvas pixels
   * @returns {boolean} false if the picture still lacks its shade
   */
  paint(view, canvas, shot, { width, height, density, hurry }) {
    // `render` and `qa` load scenes that nobody watches. Such a view takes itself for drawn, and is captured later.
    if (canvas.closest("[data-captures-only]")) return true;
    const diorama = this.#dioramas.get(view) ?? new Diorama();
    this.#dioramas.set(view, diorama);
    this.#sizes.set(view, { width, height });
    this.#fitBuffer();

    const renderer = this.#renderer;
    const shared = renderer.domElement;
    renderer.setViewport(0, 0, width, height);
    renderer.setScissor(0, 0, width, height);
    renderer.setScissorTest(true);
    diorama.render(renderer, shot, { width, height, hurry }, this.technique);

    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.clearRect(0, 0, width, height);
    context.drawImage(shared, 0, shared.height - height, width, height, 0, 0, width, height);
    diorama.drawLabels(context, density);
    return diorama.shaded;
  }

  /** Free what a view held. @param {object} view */
  forget(view) {
    this.#dioramas.get(view)?.dispose();
    this.#dioramas.delete(view);
    this.#sizes.delete(view);
  }

  /** Resizing is slow, so each view draws into a corner of a buffer that shrinks only when far too large. */
  #fitBuffer() {
    const sizes = [...this.#sizes.values()];
    const width = Math.max(...sizes.map((size) => size.width));
    const height = Math.max(...sizes.map((size) => size.height));
    const buffer = this.#renderer.domElement;
    const tooSmall = width > buffer.width || height > buffer.height;
    const wasteful = buffer.width * buffer.height > 3 * width * height;
    if (tooSmall || wasteful) this.#renderer.setSize(width, height, false);
  }
}
