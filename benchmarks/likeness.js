// Draws a source file with three.js's stock loader, and a packed scene with ours, from the same cameras.
import * as THREE from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import { gunzipped } from "../site_src/scripts/packed/container.js";
import { decodeScene } from "../site_src/scripts/packed/scene.js";

const CARD_PIXELS = 512;
const renderer = new THREE.WebGLRenderer({ alpha: true });
const scene = new THREE.Scene();
const sun = new THREE.DirectionalLight(0xffffff, 1.5);
sun.position.set(1, 2, 1.5);
scene.environment = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0, 0.1, 100, {
  size: 32,
}).texture;
scene.environmentIntensity = 0.6;
const silhouette = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const fetchBytes = async (url) => (await fetch(url)).arrayBuffer();

/**
 * three.js no longer reads specular-glossiness. This shades it as its specification says, with none of the
 * packer's conversion. The texture rides in the roughness slot, where sRGB decoding leaves its alpha alone.
 */
const specularGlossiness = (parser) => {
  const name = "KHR_materials_pbrSpecularGlossiness";
  const settingsOf = (index) => parser.json.materials[index].extensions?.[name];
  return {
    name,
    beforeRoot() {
      for (const [index, material] of (parser.json.materials ?? []).entries()) {
        const glossy = settingsOf(index);
        if (!glossy) continue;
        material.pbrMetallicRoughness = {
          baseColorFactor: glossy.diffuseFactor,
          baseColorTexture: glossy.diffuseTexture,
          metallicFactor: 0,
          metallicRoughnessTexture: glossy.specularGlossinessTexture,
        };
      }
    },
    afterRoot({ scene: root }) {
      root.traverse(({ material }) => {
        const index = parser.associations.get(material)?.materials;
        if (index !== undefined && settingsOf(index)) shadeGlossy(material, settingsOf(index));
      });
    },
  };
};

function shadeGlossy(material, { specularFactor = [1, 1, 1], glossinessFactor = 1 }) {
  if (material.roughnessMap) material.roughnessMap.colorSpace = THREE.SRGBColorSpace;
  const texel = material.roughnessMap ? "texture2D(roughnessMap, vRoughnessMapUv)" : "vec4(1)";
  const glossy = `vec4(${[...specularFactor, glossinessFactor]}) * ${texel}`;
  material.customProgramCacheKey = () => glossy;
  // three.js itself takes the reflected share from the diffuse light.
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <lights_physical_fragment>",
      `vec4 glossy = ${glossy};
      roughnessFactor = 1.0 - glossy.a;
      #include <lights_physical_fragment>
      material.specularColor = material.specularColorBlended = glossy.rgb;`,
    );
  };
}

// Told of no GPU format, the transcoder gives plain pixels, which can be cut like any others.
const ktx2Loader = new KTX2Loader().setTranscoderPath("libs/basis/");
ktx2Loader.workerConfig = {};

const stockLoader = () => new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
const sourceLoader = stockLoader()
  .setDRACOLoader(new DRACOLoader().setDecoderPath("libs/draco/gltf/"))
  .setKTX2Loader(ktx2Loader)
  .register(specularGlossiness);

function texturesOf(root) {
  const textures = new Set();
  root.traverse(({ material }) => {
    for (const value of Object.values(material ?? {})) if (value?.isTexture) textures.add(value);
  });
  return [...textures];
}

function asPlainImage(texture) {
  const [{ data, width, height }] = texture.mipmaps;
  Object.assign(texture, { isCompressedTexture: false, mipmaps: [], generateMipmaps: true });
  return createImageBitmap(new ImageData(new Uint8ClampedArray(data), width, height));
}

async function cutTextures(root) {
  for (const texture of texturesOf(root)) {
    const { width, height } = texture.image;
    const scale = CARD_PIXELS / Math.max(width, height);
    if (scale >= 1) continue;
    const whole = texture.isCompressedTexture ? await asPlainImage(texture) : texture.image;
    texture.image = await createImageBitmap(whole, {
      resizeWidth: Math.round(width * scale),
      resizeHeight: Math.round(height * scale),
      resizeQuality: "high",
      premultiplyAlpha: "none",
    });
    whole.close();
  }
}

function show(root) {
  root.traverse((object) => {
    if (object.isLight) object.layers.disableAll();
  });
  // Loaders choose their own filtering, which is not what is being compared.
  for (const texture of texturesOf(root)) {
    texture.anisotropy = 1;
    const hasMipmaps = ![THREE.NearestFilter, THREE.LinearFilter].includes(texture.minFilter);
    if (hasMipmaps) texture.minFilter = THREE.LinearMipmapLinearFilter;
  }
  scene.traverse((object) => object.geometry?.dispose());
  for (const texture of texturesOf(scene)) texture.dispose();
  scene.clear().add(sun, root);
}

window.likeness = {
  async showSource(url) {
    const { scene: root } = await sourceLoader.loadAsync(url);
    await cutTextures(root);
    show(root);
  },

  async showStock(url) {
    show((await stockLoader().parseAsync(await gunzipped(await fetchBytes(url)), "")).scene);
  },

  async showPacked([names, textures]) {
    const files = await Promise.all(names.map(async (name) => ({ name, bytes: await fetchBytes(name) })));
    window.packed = await decodeScene(files);
    for (const name of textures) await window.packed.applyTextures(await fetchBytes(name));
    show(window.packed.root);
  },

  /** With a `floor`, it draws the silhouette of what stands above that height. */
  draw({ box, yaw, pitch, width, height, floor }) {
    const sphere = new THREE.Box3(
      new THREE.Vector3(...box.min),
      new THREE.Vector3(...box.max),
    ).getBoundingSphere(new THREE.Sphere());
    const { center, radius } = sphere;
    const half = 0.75 * radius;
    const across = (half * width) / height;
    const camera = new THREE.OrthographicCamera(-across, across, half, -half, radius / 2, 3.5 * radius);
    camera.position.setFromSphericalCoords(2 * radius, Math.PI / 2 - pitch, yaw).add(center);
    camera.lookAt(center);
    scene.overrideMaterial = floor === null ? null : silhouette;
    renderer.clippingPlanes = floor === null ? [] : [new THREE.Plane(new THREE.Vector3(0, 1, 0), -floor)];
    renderer.setSize(width, height, false);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
  },
};
