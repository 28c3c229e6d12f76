/** @import { Kit } from "../inspection/state.js" */

/**
 * A target that takes the same colours as the canvas would, but is not multisampled.
 * @param {Kit} kit @param {import("three").RenderTargetOptions} [options]
 */
export function makeFrameTarget(kit, options) {
  const storage = { colorSpace: kit.SRGBColorSpace, internalFormat: /** @type {const} */ ("RGBA8") };
  // three.js maps tones and encodes sRGB only for the canvas, and for a target that has this mark.
  return Object.assign(new kit.WebGLRenderTarget(1, 1, { ...options, ...storage }), {
    isXRRenderTarget: true,
  });
}
