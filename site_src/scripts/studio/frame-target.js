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

/**
 * A material that shows such a target's colours as they are.
 * @param {Kit} kit @param {import("three").WebGLRenderTarget} target
 * @param {string} corner GLSL for where a vertex goes in the frame
 */
export const copyOf = (kit, target, corner) =>
  new kit.ShaderMaterial({
    uniforms: { source: { value: target.texture } },
    vertexShader: `varying vec2 place; void main() { place = uv; gl_Position = ${corner}; }`,
    fragmentShader: `uniform sampler2D source; varying vec2 place;
      void main() { gl_FragColor = textureLod( source, place, 0.0 ); }`,
  });
