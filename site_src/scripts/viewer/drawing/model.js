import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { exposeToDaylight } from "./daylight.js";

/** @typedef {Awaited<ReturnType<typeof decodeModel>>} Model */

/** Plain GLBs only, until packed scenes have their own reader. @param {ArrayBuffer} bytes */
export async function decodeModel(bytes) {
  const { scene } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).parseAsync(bytes, "");
  exposeToDaylight(scene);
  return {
    root: scene,
    /** @type {(file: string, bytes: ArrayBuffer) => Promise<void>} */
    applyTextures: () => Promise.reject(new Error("Texture files cannot be read yet.")),
    measureBytes: () => bytes.byteLength * 2,
    dispose() {},
  };
}
