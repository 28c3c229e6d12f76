import { gunzipped } from "../packed/container.js";

/**
 * Opens a file of voxels, splats or errors: a header's length, that header as JSON, then arrays from `start` on.
 * @param {ArrayBuffer} file
 */
export async function readArrayFile(file) {
  const bytes = await gunzipped(file);
  const length = new DataView(bytes).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  return { header, bytes, start: 4 + length };
}
