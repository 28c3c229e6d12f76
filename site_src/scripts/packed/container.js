/** A static host compresses nothing, so files come gzipped, unless a proxy has undone that. @param {ArrayBuffer} bytes */
export async function gunzipped(bytes) {
  const [first, second] = new Uint8Array(bytes);
  if (first !== 0x1f || second !== 0x8b) return bytes;
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

const GLB_MAGIC = 0x46546c67;

/** A GLB that is cut short, or an error page in its place, throws. @param {ArrayBuffer} bytes */
export function checkGlb(bytes) {
  const header = new DataView(bytes);
  if (header.getUint32(0, true) !== GLB_MAGIC || header.getUint32(8, true) !== bytes.byteLength) {
    throw new Error("This is not a whole GLB.");
  }
  return bytes;
}

/**
 * The images in a texture batch.
 * @param {ArrayBuffer} bytes
 * @returns {{ name: string, blob: Blob }[]}
 */
export function imagesIn(bytes) {
  const textLength = new DataView(checkGlb(bytes)).getUint32(12, true);
  const { images, bufferViews } = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 20, textLength)));
  return images.map((/** @type {{ name: string, mimeType: string, bufferView: number }} */ image) => {
    const { byteOffset, byteLength } = bufferViews[image.bufferView];
    const data = new Uint8Array(bytes, 28 + textLength + byteOffset, byteLength);
    return { name: image.name, blob: new Blob([data], { type: image.mimeType }) };
  });
}
