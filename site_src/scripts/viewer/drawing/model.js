import { decodeScene } from "../../packed/scene.js";
import { exposeToDaylight } from "./daylight.js";

/**
 * @typedef {Awaited<ReturnType<typeof decodeScene>> | import("../../volume/volume.js").VolumeModel} Model
 * @typedef {{ name: string, bytes: ArrayBuffer }} SceneFile
 */

/** @param {SceneFile[]} files all those of the preview, or of the geometry */
export async function decodeModel(files) {
  const model = await decodeScene(files);
  exposeToDaylight(model.root);
  return model;
}
