import {
  ClampToEdgeWrapping,
  LinearFilter,
  LinearMipmapLinearFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  RepeatWrapping,
  Texture,
} from "three";

/**
 * @import { Wrapping } from "three"
 * @import { GLTFParser } from "three/addons/loaders/GLTFLoader.js"
 */

const GL_NEAREST = 9728;
const GL_LINEAR = 9729;
/** @type {Record<number, Wrapping>} */
const WRAPPINGS = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };
const ANISOTROPY = 4;

/** Texels are data: neither alpha nor a colour profile may change them. @param {Blob} blob */
export const decodeImage = (blob) =>
  createImageBitmap(blob, { premultiplyAlpha: "none", colorSpaceConversion: "none" });

/**
 * A loader plugin that makes the one-pixel textures, named for the images that will replace them.
 * three.js's own way goes through a fetch for each.
 * @param {GLTFParser} parser
 */
export const standIns = (parser) => ({
  name: "stand-ins",
  /** @param {number} index */
  async loadTexture(index) {
    const { textures, images, samplers } = parser.json;
    const image = images[textures[index].source];
    const sampler = samplers?.[textures[index].sampler] ?? {};
    const data = await parser.getDependency("bufferView", image.bufferView);
    const texture = new Texture(await decodeImage(new Blob([data], { type: image.mimeType })));
    texture.name = image.name;
    texture.flipY = false;
    texture.wrapS = WRAPPINGS[sampler.wrapS] ?? RepeatWrapping;
    texture.wrapT = WRAPPINGS[sampler.wrapT] ?? RepeatWrapping;
    texture.magFilter = sampler.magFilter === GL_NEAREST ? NearestFilter : LinearFilter;
    // A palette asks for no mipmaps, which would blend its colours.
    texture.generateMipmaps = sampler.minFilter !== GL_NEAREST && sampler.minFilter !== GL_LINEAR;
    if (texture.generateMipmaps) {
      texture.minFilter = LinearMipmapLinearFilter;
      texture.anisotropy = ANISOTROPY;
    } else {
      texture.minFilter = sampler.minFilter === GL_NEAREST ? NearestFilter : LinearFilter;
    }
    texture.needsUpdate = true;
    return texture;
  },
});
