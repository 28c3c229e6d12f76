// A packed scene draws repeated parts together. To treat each on its own, it is taken apart.
import { HIGHLIGHT } from "./state.js";

/**
 * @import { BufferGeometry, InstancedMesh, Material, Matrix4, Mesh, MeshStandardMaterial, Plane } from "three"
 * @import { PackedScene } from "../packed/scene.js"
 * @import { Inspection, Kit } from "./state.js"
 * @typedef {Mesh<BufferGeometry, MeshStandardMaterial>} Drawn
 */

/** A scene may have any colour, but none has stripes that keep still as it turns. */
const STRIPES = `#include <fog_fragment>
if ( fract( ( gl_FragCoord.x + gl_FragCoord.y ) / 14.0 ) < 0.3 ) gl_FragColor.rgb = mix( gl_FragColor.rgb, vec3( 1.0 ), 0.7 );`;
const CAP = 0xd6543f;

export class Parts {
  /** @type {{ name: string, object: Drawn, matrix: Matrix4 }[]} */
  #pieces = [];
  /** @type {Map<string, Material>} */
  #materials = new Map();
  #kit;

  /** @param {Kit} kit @param {PackedScene} model */
  constructor(kit, model) {
    this.#kit = kit;
    model.root.updateMatrixWorld(true);
    model.root.traverseVisible((found) => {
      if (!("geometry" in found)) return;
      const object = /** @type {Drawn & Partial<InstancedMesh>} */ (found);
      for (let copy = 0; copy < (object.isInstancedMesh ? (object.count ?? 0) : 1); copy++) {
        const matrix = new kit.Matrix4();
        object.getMatrixAt?.(copy, matrix);
        const [name = "unnamed"] = model.namesOf(object, object.isInstancedMesh ? copy : undefined);
        this.#pieces.push({ name, object, matrix: matrix.premultiply(object.matrixWorld) });
      }
    });
  }

  get names() {
    return [...new Set(this.#pieces.map(({ name }) => name))];
  }

  /** The visible parts as a new object, with each one's name on it. @param {Inspection} state @param {Plane[]} clip */
  arrange(state, clip) {
    const [hidden, selected] = [new Set(state.hidden), new Set(state.selected)];
    const only = state.only && new Set(state.only);
    const root = new this.#kit.Group();
    for (const { name, object, matrix } of this.#pieces) {
      if (hidden.has(name) || only?.has(name) === false) continue;
      for (const layer of this.#layers(object, selected.has(name), state)) {
        Object.assign(layer, { name, matrixAutoUpdate: false }).matrix.copy(matrix);
        Object.assign(layer.material, { clippingPlanes: clip, clipShadows: true });
        root.add(layer);
      }
    }
    root.updateMatrixWorld(true);
    return root;
  }

  dispose() {
    for (const material of this.#materials.values()) material.dispose();
  }

  /** @param {Drawn} object @param {boolean} isSelected @param {Inspection} state */
  #layers(object, isSelected, { mode, opacity, clip, shadows = true }) {
    const kit = this.#kit;
    const { geometry, material: own } = object;
    const key = `${own.uuid} ${isSelected}`;
    const asPoints = mode === "points" && object.isMesh;
    const material = this.#material(`${key} ${asPoints}`, () => {
      const { color, vertexColors } = own;
      const made = asPoints
        ? new kit.PointsMaterial({ color, vertexColors, size: 2.5, sizeAttenuation: false })
        : own.clone();
      if (isSelected) highlight(made);
      return made;
    });
    fade(material, own.opacity * opacity.base, own.transparent);
    if (asPoints) return [new kit.Points(geometry, material)];

    const surface = /** @type {Mesh<BufferGeometry, Material>} */ (
      "isInstancedMesh" in object ? new kit.Mesh(geometry) : object.clone(false)
    );
    Object.assign(surface, {
      material,
      castShadow: shadows && object.castShadow && opacity.base === 1,
      receiveShadow: true,
    });
    // Shade from the sky is worked out without the clip plane, so a cut scene does without.
    surface.layers.mask = !shadows || clip.enabled || opacity.base < 1 ? 1 : object.layers.mask;
    const isCapped = clip.enabled && clip.cap && object.isMesh && !own.transparent;
    const side = isCapped ? kit.FrontSide : own.side;
    if (side !== material.side) Object.assign(material, { side, needsUpdate: true });
    if (!isCapped) return [surface];

    // Through the cut, a closed solid shows the back of its faces. Flat colour there reads as a solid section.
    const back = {
      color: CAP,
      side: kit.BackSide,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    };
    const cap = this.#material("cap", () => new kit.MeshBasicMaterial(back));
    fade(cap, opacity.clip_cap, false);
    return [surface, new kit.Mesh(geometry, cap)];
  }

  /** @param {string} key @param {() => Material} make */
  #material(key, make) {
    const material = this.#materials.get(key) ?? make();
    this.#materials.set(key, material);
    return material;
  }
}

/** @param {Material & {color: import("three").Color}} material */
function highlight(material) {
  Object.assign(material, { vertexColors: false, map: null }).color.set(HIGHLIGHT);
  // Bare metal would mirror the sky and not show the colour.
  if ("metalness" in material) Object.assign(material, { metalness: 0, emissiveIntensity: 0 });
  const light = material.onBeforeCompile;
  material.onBeforeCompile = (shader, renderer) => {
    light.call(material, shader, renderer);
    shader.fragmentShader = shader.fragmentShader.replace("#include <fog_fragment>", STRIPES);
  };
}

/** @param {Material} material @param {number} opacity @param {boolean} alwaysBlends */
function fade(material, opacity, alwaysBlends) {
  const transparent = alwaysBlends || opacity < 1;
  if (transparent !== material.transparent) material.needsUpdate = true;
  Object.assign(material, { opacity, transparent, depthWrite: !transparent });
}
