import {
  DepthTexture,
  DirectionalLight,
  Group,
  HemisphereLight,
  LessEqualCompare,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  RedFormat,
  UnsignedShortType,
  Vector3,
  Vector4,
  WebGLRenderTarget,
} from "three";
import { axesOf, centreOf, radiusOf } from "../camera/pose.js";
import { groundReach } from "./ground.js";
import { drawHeights, makeHeightMap, OCCLUDERS } from "./heights.js";
import { groundMaterial, sky } from "./shading.js";

/**
 * @import { Material, Object3D, Scene, WebGLRenderer } from "three"
 * @import { Bounds } from "../camera/pose.js"
 */

const SHADOW_SIZE = 1536;
/** The sun stands over the left shoulder of the home camera. */
const SUN_YAW = -1.0;
const SUN_PITCH = 0.85;

const groundGeometry = new PlaneGeometry().rotateX(-Math.PI / 2);

/** Sun, sky and floor for one view. Shadows are drawn once, and again only after `fit`. */
export class Daylight extends Group {
  #sun = new DirectionalLight(0xfff3e2, 2.45);
  #ground = Object.assign(new Mesh(groundGeometry, groundMaterial), { isGround: true });
  #shadowMap = makeShadowMap();
  #heightMap = makeHeightMap();
  #region = new Vector4();
  #toSun = new Vector3();
  #shaded = false;
  #hasFloor = false;

  constructor() {
    super();
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.set(SHADOW_SIZE, SHADOW_SIZE);
    Object.assign(this.#sun.shadow, { map: this.#shadowMap, autoUpdate: false, radius: 2 });
    this.#ground.receiveShadow = true;
    this.#ground.renderOrder = -1;
    this.add(this.#sun, this.#sun.target, this.#ground, new HemisphereLight(0xe4edff, 0xc4b9ac, 1.8));
  }

  get shaded() {
    return this.#shaded;
  }

  /**
   * @param {Bounds} focus what the shadows must cover
   * @param {number} lowest the height of the scene's lowest point
   * @param {number} homeYaw
   * @param {Bounds | null} casters of all that casts shade, or null if that is not known
   */
  fit(focus, lowest, homeYaw, casters) {
    const [x, y, z] = centreOf(focus);
    const radius = radiusOf(focus);
    this.#toSun.fromArray(axesOf({ yaw: homeYaw + SUN_YAW, pitch: SUN_PITCH }).back);
    this.#sun.target.position.set(x, y, z);
    this.#sun.position.set(x, y, z).addScaledVector(this.#toSun, radius * 1.2);

    const { shadow } = this.#sun;
    const far = radius * 4;
    const texel = (2 * radius) / SHADOW_SIZE;
    Object.assign(shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = texel * 1.5;
    shadow.bias = (-texel * 3) / far;

    const floor = Math.max(lowest, focus.min[1] - radius / 2);
    this.#hasFloor = floor === lowest;
    this.#region.set(x, floor, z, radius * 2.8);
    const [[left, right], [back, front]] = groundReach(this.#region, this.#toSun, casters);
    this.#ground.position.set((left + right) / 2, floor - radius * 0.002, (back + front) / 2);
    this.#ground.scale.set(right - left, this.#region.w, front - back);
    this.#shaded = false;
  }

  /** @param {WebGLRenderer} renderer @param {Scene} scene */
  castShade(renderer, scene) {
    drawHeights(renderer, scene, this.#region, this.#heightMap);
    this.#sun.shadow.needsUpdate = true;
    this.#shaded = true;
  }

  /** Make this the light of the next frame. @param {WebGLRenderer} renderer */
  switchOn(renderer) {
    // Until the shade is cast the same programs run with it turned down, so nothing compiles twice.
    if (!this.#shaded) renderer.initRenderTarget(this.#shadowMap);
    this.#ground.visible = this.#shaded && this.#hasFloor;
    this.#sun.shadow.intensity = sky.skyShade.value = Number(this.#shaded);
    sky.skyHeights.value = this.#heightMap.texture;
    sky.skyRegion.value = this.#region;
    sky.skySun.value = this.#toSun;
  }

  dispose() {
    this.#shadowMap.dispose();
    this.#heightMap.dispose();
  }
}

/** Three bytes a texel, where the map that three.js would make takes eight. */
function makeShadowMap() {
  const depthTexture = new DepthTexture(SHADOW_SIZE, SHADOW_SIZE, UnsignedShortType);
  depthTexture.compareFunction = LessEqualCompare;
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter;
  return new WebGLRenderTarget(SHADOW_SIZE, SHADOW_SIZE, { format: RedFormat, depthTexture });
}

/** Let the meshes under `root` take shade and, unless see-through, give it. @param {Object3D} root */
export function exposeToDaylight(root) {
  root.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const material = /** @type {Material & { transmission?: number }} */ (object.material);
    object.receiveShadow = true;
    if (material.transparent || material.transmission) return;
    object.castShadow = true;
    object.layers.enable(OCCLUDERS);
    // A wall or ceiling that is invisible from outside lets the sun in as well.
    material.shadowSide = material.side;
  });
}

/** Whether a texture decides the outline of some shadow. @param {Object3D} root */
export const hasCutOuts = (root) =>
  root
    .getObjectsByProperty("castShadow", true)
    .some((object) => object instanceof Mesh && object.material.alphaTest > 0);
