// The page's one WebGL context, and the 3D code that draws with it. Neither exists until asked for.
import engineAddress from "./drawing/engine.js?gzip";
import { importGzipped } from "./loading/gzipped.js";

/** @typedef {typeof import("./drawing/engine.js")} Engine */

const ENGINE_URL = new URL(engineAddress, import.meta.url).href;
/** How long the browser has to restore a lost context before a new one is made. */
const RESTORE_MS = 5000;
const SOFTWARE = /swiftshader|llvmpipe|basic render/i;

/** Fires `change` when drawing becomes possible or impossible. */
class Gpu extends EventTarget {
  /** @type {WebGL2RenderingContext | null | undefined} */
  #context;
  /** @type {Promise<Engine> | null} */
  #loading = null;
  /** @type {Engine | null} */
  #engine = null;
  /** @type {import("./drawing/painter.js").Painter | null} */
  #painter = null;
  lost = false;
  /** What the driver calls itself. */
  driver = "";

  /** Whether the processor does the drawing, for want of a graphics card. */
  get software() {
    return SOFTWARE.test(this.driver);
  }

  get supported() {
    if (this.#context === undefined) this.#context = this.#makeContext();
    return this.#context !== null;
  }

  /** Null until the code is in, and while the context is lost. */
  get painter() {
    if (!this.#engine || !this.#context || this.lost || this.#context.isContextLost()) return null;
    this.#painter ??= new this.#engine.Painter(this.#context, this.driver);
    return this.#painter;
  }

  /** Asks the driver and waits. `isContextLost` hears of a crash only once the script has ended. */
  hasCrashed() {
    const gl = this.#context;
    return !gl || gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE;
  }

  /** A failure is not remembered, so the next call tries again. */
  loadEngine() {
    this.#loading ??= importGzipped(ENGINE_URL).then(
      (engine) => {
        this.#engine = engine;
        this.dispatchEvent(new Event("change"));
        return engine;
      },
      (error) => {
        this.#loading = null;
        throw error;
      },
    );
    return this.#loading;
  }

  #makeContext() {
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { alpha: true, antialias: true, stencil: false });
    if (!context) return null;
    const about = context.getExtension("WEBGL_debug_renderer_info");
    this.driver = context.getParameter(about?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
    canvas.hidden = true;
    canvas.dataset.sceneRenderer = "";
    document.body.append(canvas);

    let patience = 0;
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser would never restore the context.
      event.preventDefault();
      patience = setTimeout(() => {
        canvas.remove();
        this.#painter = null;
        this.#context = this.#makeContext();
        this.#setLost(false);
      }, RESTORE_MS);
      this.#setLost(true);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(patience);
      this.#setLost(false);
    });
    return context;
  }

  /** @param {boolean} lost */
  #setLost(lost) {
    this.lost = lost;
    this.dispatchEvent(new Event("change"));
  }
}

export const gpu = new Gpu();
