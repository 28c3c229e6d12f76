// Spark's renderer, driven so that each frame is whole when `render` returns.
import { SparkRenderer } from "@sparkjsdev/spark";
import { BufferAttribute, DataTexture, Mesh, RGBAIntegerFormat, UnsignedIntType, Vector3 } from "three";
import { makeGenerator } from "./generator.js";
import { DepthSorter } from "./sorting.js";

/**
 * @import { Camera, Matrix4, Plane, Scene, WebGLRenderer } from "three"
 * @import { SplatFacts } from "../../types/artifacts-manifest.js"
 * @import { Store } from "./store.js"
 * @typedef {{ clip?: Plane, fade?: number }} Look The plane is in the page's coordinates.
 */

/** Gaussians to an instance. A GPU, and software far more so, is slow at many instances of one square. */
const BATCH = 1024;
const ORDER_WIDTH = 4096;
const NO_GAUSSIAN = 0xffffffff;
/** The variance, in square pixels, that 3DGS adds to each Gaussian. */
const PIXEL_BLUR = 0.3;
/**
 * The page's canvas is multisampled, so a pixel that a square covers in part gets only part of the Gaussian,
 * and outlines thin. No sample lies further than this from its pixel's centre.
 */
const SAMPLE_REACH = 0.4;
const WIDER_SQUARES = /* glsl */ `
  vSplatUv *= 1.0 + ${SAMPLE_REACH} / max(vec2(scale1, scale2), 0.001);
  scale1 += ${SAMPLE_REACH};
  scale2 += ${SAMPLE_REACH};`;
/** What Spark's accumulator holds for each Gaussian. */
const UNPACKED_BYTES = 36;
/** Spark asks for a renderer at once, though it is given the real one with each frame. */
const NO_RENDERER_YET = /** @type {any} */ ({ getContext: () => ({ getExtension: () => null }) });

export class Cloud extends SparkRenderer {
  #store;
  #toStore;
  #values;
  #generator;
  #sorter;
  #order;
  #sortedFor = new Vector3();

  /** @param {Store} store @param {Matrix4} toPage @param {SplatFacts} facts */
  constructor(store, toPage, { antialiased, lean }) {
    super({
      renderer: NO_RENDERER_YET,
      autoUpdate: false,
      enableLod: false,
      accumExtSplats: true,
      preBlurAmount: antialiased ? 0 : PIXEL_BLUR,
      blurAmount: antialiased ? PIXEL_BLUR : 0,
    });
    const { generator, values } = makeGenerator(store, toPage, lean);
    this.#store = store;
    this.#toStore = toPage.clone().invert();
    this.#values = values;
    this.#generator = generator;
    this.#sorter = new DepthSorter(store.places.subarray(0, 4 * store.count), store.steps.reach / 4);

    const rows = Math.ceil(store.count / (4 * ORDER_WIDTH));
    this.#order = new Uint32Array(4 * ORDER_WIDTH * rows).fill(NO_GAUSSIAN);
    this.orderingTexture = new DataTexture(
      this.#order,
      ORDER_WIDTH,
      rows,
      RGBAIntegerFormat,
      UnsignedIntType,
    );
    this.#drawInBatches();
  }

  get bytes() {
    return UNPACKED_BYTES * this.#store.count + 2 * this.#order.byteLength + this.#sorter.bytes;
  }

  /**
   * An object that draws the cloud in one way. Each view may have its own, at no cost in memory.
   * @param {Look} look
   */
  shown(look = {}) {
    const mesh = Object.assign(new Mesh(this.geometry, this.material), { frustumCulled: false });
    mesh.onBeforeRender = (renderer, scene, camera) => this.#prepare(renderer, scene, camera, look);
    return mesh;
  }

  /** @param {WebGLRenderer} renderer @param {Scene} scene @param {Camera} camera @param {Look} look */
  #prepare(renderer, scene, camera, look) {
    // Without this, Direct3D and Metal rewrite the indices of every draw that has flat shader outputs.
    const provoking = /** @type {any} */ (renderer.getContext().getExtension("WEBGL_provoking_vertex"));
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    this.#sortFor(camera);
    this.#unpack(renderer, camera, look);
    this.onBeforeRender(renderer, scene, camera);
  }

  dispose() {
    if (this.display.target) this.display.prepareProgramMaterial(this.#generator).material.dispose();
    super.dispose();
  }

  /** @param {Camera} camera */
  #sortFor({ matrixWorld }) {
    const back = new Vector3().setFromMatrixColumn(matrixWorld, 2).transformDirection(this.#toStore);
    if (back.equals(this.#sortedFor)) return;
    this.#sortedFor = back;
    this.#sorter.sort(back, this.#order);
    /** @type {DataTexture} */ (this.orderingTexture).needsUpdate = true;
  }

  /**
   * Done for every frame, so that nothing needs restoring after a lost context.
   * @param {WebGLRenderer} renderer @param {Camera} camera @param {Look} look
   */
  #unpack(renderer, camera, { clip, fade = 1 }) {
    const [store, values] = [this.#store, this.#values];
    values.eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(this.#toStore);
    values.clip.fromArray(clip ? [...clip.normal.toArray(), clip.constant] : [0, 0, 0, 1]);
    values.fade = fade;
    values.coefficients = store.coefficients;
    if (store.harmonics && store.coefficients) values.harmonics = store.harmonics;
    this.display.ensureGenerate({ maxSplats: store.count });
    this.display.generate({ generator: this.#generator, base: 0, count: store.count, renderer });
  }

  #drawInBatches() {
    const corners = Array.from({ length: BATCH }, (_, at) => [-1, -1, at, 1, -1, at, 1, 1, at, -1, 1, at]);
    const indices = Array.from({ length: BATCH }, (_, at) => [0, 1, 2, 0, 2, 3].map((own) => 4 * at + own));
    this.geometry.setAttribute("position", new BufferAttribute(new Float32Array(corners.flat()), 3));
    this.geometry.setIndex(new BufferAttribute(new Uint16Array(indices.flat()), 1));
    this.activeSplats = Math.ceil(this.#store.count / BATCH);
    this.material.vertexShader = this.material.vertexShader
      .replaceAll("gl_InstanceID", `(gl_InstanceID * ${BATCH} + int(position.z))`)
      .replace("vec2 pixelOffset =", `${WIDER_SQUARES} $&`)
      // The inspector flattens a perspective camera's matrix, where Spark looks for another class of camera.
      .replace("if (isOrthographic)", "if (!isPerspectiveMatrix(projectionMatrix))");
    this.material.forceSinglePass = true;
  }
}
