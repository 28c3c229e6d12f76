// Turns the bytes of a packed scene into three.js objects. It fetches nothing.
import { InstancedMesh, Light, SkinnedMesh, Texture } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { checkGlb, gunzipped, imagesIn } from "./container.js";
import { decodeImage, standIns } from "./textures.js";

/**
 * @import { AnimationClip, BufferGeometry, Material, Mesh, Object3D } from "three"
 * @import { GLTF } from "three/addons/loaders/GLTFLoader.js"
 */

const INSTANCE_NAMES = "SCENEBOARD_instance_names";
/** Four bytes a texel in the page, and as many and a third for mipmaps on the GPU. */
const BYTES_PER_TEXEL = 4 + 16 / 3;

/** @param {{ name: string, bytes: ArrayBuffer }[]} files all of the preview or geometry stage, in order */
export async function decodeScene(files) {
  const contents = await Promise.all(files.map(async ({ bytes }) => checkGlb(await gunzipped(bytes))));
  const buffers = new Map(
    files.map(({ name }, index) => [name.replace(/^.*\/|\.gz$/g, ""), contents[index]]),
  );
  /** @type {unknown[]} */
  let animations = [];
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
    // Animations can outweigh all the rest once parsed, so they wait until a reader plays them.
    animations = parser.json.animations ?? [];
    parser.json.animations = [];
    const loadOwnBuffer = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const { uri } = parser.json.buffers[index];
      const buffer = uri ? buffers.get(uri) : await loadOwnBuffer(index);
      if (!buffer) throw new Error(`The stage lacks ${uri}.`);
      return buffer;
    };
    return standIns(parser);
  });
  const gltf = await loader.parseAsync(contents[0], "");
  gltf.parser.json.animations = animations;
  return new PackedScene(gltf);
}

/** @param {GLTF["parser"]} parser @returns {() => Promise<AnimationClip[]>} */
const clipLoader = (parser) => () =>
  // One at a time, since the parser remembers the empty list that it was first given.
  Promise.all([...parser.json.animations.keys()].map((index) => parser.getDependency("animation", index)));

export class PackedScene {
  /** @type {Set<BufferGeometry>} */
  #geometries = new Set();
  /** @type {Set<Material>} */
  #materials = new Set();
  /** @type {Map<string, Set<Texture>>} by the name of the image that they show */
  #textures = new Map();
  /** @type {Map<Object3D, number>} each object's node in the file */
  #nodeNumbers = new Map();
  /** @type {{ name?: string, children?: number[], extensions?: any }[]} */
  #nodes;
  /** @type {Map<number, number>} each node's parent */
  #parents = new Map();
  #disposed = false;
  takesStyles = true;

  /** @param {GLTF} gltf */
  constructor({ scene, parser }) {
    this.root = scene;
    // The parser holds the whole file, so only a scene that moves keeps it.
    this.loadClips = parser.json.animations.length ? clipLoader(parser) : undefined;

    this.#nodes = parser.json.nodes ?? [];
    for (const [parent, { children = [] }] of this.#nodes.entries()) {
      for (const child of children) this.#parents.set(child, parent);
    }
    scene.traverse((object) => {
      // Every scene is lit alike, so that they can be compared. A light may have children, so it stays.
      if (object instanceof Light) object.layers.disableAll();
      const node = parser.associations.get(object)?.nodes;
      if (node !== undefined) this.#nodeNumbers.set(object, node);
      if ("geometry" in object) this.#collect(/** @type {Mesh<BufferGeometry, Material>} */ (object));
    });
  }

  /** Show the images of one `textures` or `detail` file, in any order. @param {ArrayBuffer} bytes */
  async applyTextures(bytes) {
    const wanted = imagesIn(bytes).filter(({ name }) => this.#textures.has(name));
    const bitmaps = await Promise.all(wanted.map(({ blob }) => decodeImage(blob)));
    wanted.forEach(({ name }, index) => {
      const bitmap = bitmaps[index];
      const textures = [...(this.#textures.get(name) ?? [])];
      const shown = textures.map(bitmapOf);
      if (this.#disposed || bitmap.width * bitmap.height < shown[0].width * shown[0].height) {
        bitmap.close();
        return;
      }
      // WebGL fixes a texture's size when it is made, so each is made again.
      for (const texture of textures) texture.dispose();
      for (const texture of textures) {
        texture.source = textures[0].source;
        texture.image = bitmap;
        texture.needsUpdate = true;
      }
      for (const old of shown) old.close();
    });
  }

  /**
   * The source file's node names, from a part up to the root.
   * @param {Object3D} object
   * @param {number} [instance] which copy, if the object is instanced
   */
  namesOf(object, instance) {
    /** @type {Object3D | null} */
    let holder = object;
    while (holder && !this.#nodeNumbers.has(holder)) holder = holder.parent;
    let number = (holder && this.#nodeNumbers.get(holder)) ?? -1;
    const names = [];
    const copies = this.#nodes[number]?.extensions?.[INSTANCE_NAMES];
    if (copies && instance !== undefined) {
      names.push(copies.names[instance]);
      number = copies.parents[instance];
    }
    while (number >= 0) {
      names.push(this.#nodes[number].name);
      number = this.#parents.get(number) ?? -1;
    }
    return /** @type {string[]} */ (names.filter(Boolean));
  }

  /** In the page and on the GPU together. */
  measureBytes() {
    /** @type {Set<ArrayBufferLike>} */
    const buffers = new Set();
    for (const { attributes, morphAttributes, index } of this.#geometries) {
      for (const attribute of [
        index,
        ...Object.values(attributes),
        ...Object.values(morphAttributes).flat(),
      ]) {
        if (attribute) buffers.add(attribute.array.buffer);
      }
    }
    let bytes = 0;
    for (const buffer of buffers) bytes += 2 * buffer.byteLength;
    for (const [texture] of this.#textures.values()) {
      bytes += bitmapOf(texture).width * bitmapOf(texture).height * BYTES_PER_TEXEL;
    }
    return Math.round(bytes);
  }

  dispose() {
    this.#disposed = true;
    this.root.traverse((object) => {
      if (object instanceof InstancedMesh) object.dispose();
      if (object instanceof SkinnedMesh) object.skeleton.dispose();
    });
    for (const resource of [...this.#geometries, ...this.#materials]) resource.dispose();
    for (const textures of this.#textures.values()) {
      for (const texture of textures) {
        texture.dispose();
        bitmapOf(texture).close();
      }
    }
  }

  /** @param {Mesh<BufferGeometry, Material>} mesh */
  #collect({ geometry, material }) {
    this.#geometries.add(geometry);
    if (this.#materials.has(material)) return;
    this.#materials.add(material);
    for (const value of Object.values(material)) {
      if (value instanceof Texture) {
        this.#textures.set(value.name, (this.#textures.get(value.name) ?? new Set()).add(value));
      }
    }
  }
}

/** @param {Texture} texture */
const bitmapOf = (texture) => /** @type {ImageBitmap} */ (texture.image);
