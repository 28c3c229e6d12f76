// Mesa's llvmpipe shades every fragment of a multisampled frame, even those hidden behind others, and spends
// sixteen pixels' work on the smallest triangle. Without multisampling it shades only what shows. So:
//
// 1. The lit, opaque surfaces are drawn once without multisampling, into a colour and a depth texture.
// 2. The multisampled frame is drawn with a cheap material in their place. Each of its fragments copies the
//    colour of the nearest pixel that shows the same surface, which it knows by depth.
//
// Edges keep their four samples, and everything else, such as glass and points, is drawn as usual.
// Where it pays, depth-first.js shortens step 1, and ground-print.js step 2.
import { DepthFirst } from "./depth-first.js";
import { makeFrameTarget } from "./frame-target.js";
import { GroundPrint } from "./ground-print.js";
import { filterCheaply } from "./oblique-textures.js";
import { renderOnly } from "./render-only.js";

/**
 * @import { Material, Mesh, MeshStandardMaterial, PerspectiveCamera, Scene, WebGLRenderer } from "three"
 * @import { Kit } from "../inspection/state.js"
 * @typedef {Mesh<import("three").BufferGeometry, MeshStandardMaterial>} LitMesh
 */

const AT_EACH_VERTEX = /* glsl */ `
vClip = gl_Position.zw;
vec3 albedo = diffuse;
#if defined( USE_COLOR ) || defined( USE_COLOR_ALPHA )
  albedo *= vColor.rgb;
#endif
#ifdef USE_MAP
  albedo *= textureLod( map, vMapUv, 0.0 ).rgb;
#endif
vRoughColour = sqrt( 0.6 * albedo );`;

const COPY_COLOUR = /* glsl */ `
uniform sampler2D shadedColour;
uniform highp sampler2D shadedDepth;
uniform float depthOfPixel;
varying vec2 vClip;
varying vec3 vRoughColour;

// The offset to a pixel, and how far its depth lies from this triangle's plane.
vec3 candidate( vec2 offset, vec3 plane ) {
  float depth = texelFetch( shadedDepth, ivec2( gl_FragCoord.xy + offset ), 0 ).r;
  return vec3( offset, depth < 1.0 ? abs( depth - dot( plane, vec3( offset, 1.0 ) ) ) : 1e9 );
}
vec3 better( vec3 a, vec3 b ) { return b.z < a.z ? b : a; }

vec3 copiedColour() {
  float depth = 0.5 + 0.5 * vClip.x / vClip.y;
  vec3 plane = vec3( dFdx( depth ), dFdy( depth ), depth );
  float pixel = depthOfPixel / abs( vClip.y );
  // The pixel's own colour wins a near tie, so that the triangles of a curved surface blur no texture.
  vec3 best = candidate( vec2( 0.0 ), plane ) - vec3( 0.0, 0.0, 0.05 * pixel );
  best = better( best, better( candidate( vec2( 1, 0 ), plane ), candidate( vec2( -1, 0 ), plane ) ) );
  best = better( best, better( candidate( vec2( 0, 1 ), plane ), candidate( vec2( 0, -1 ), plane ) ) );
  // A wire thinner than a pixel may show in none of them.
  bool isFound = best.z < 8.0 * pixel + 2.0 * fwidth( depth );
  return isFound ? texelFetch( shadedColour, ivec2( gl_FragCoord.xy + best.xy ), 0 ).rgb : vRoughColour;
}`;

export class ShadeOnce {
  #kit;
  #target;
  #depthFirst;
  #groundPrint;
  #uniforms;
  /** @type {WeakMap<Material, Material>} */
  #copiers = new WeakMap();

  /** @param {Kit} kit */
  constructor(kit) {
    this.#kit = kit;
    this.#depthFirst = new DepthFirst(kit);
    this.#groundPrint = new GroundPrint(kit);
    const depthTexture = new kit.DepthTexture(1, 1);
    this.#target = makeFrameTarget(kit, { depthTexture });
    this.#uniforms = {
      shadedColour: { value: this.#target.texture },
      shadedDepth: { value: depthTexture },
      depthOfPixel: { value: 0 },
    };
  }

  /**
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {PerspectiveCamera} camera
   * @param {{ width: number, height: number }} frame
   * @param {LitMesh[]} meshes the scene's lit, opaque ones
   * @param {{ depthFirst: boolean, printGround: boolean }} savings which of them pay, for this frame
   */
  render(renderer, scene, camera, { width, height }, meshes, { depthFirst, printGround }) {
    this.#target.setSize(width, height);
    renderer.setRenderTarget(this.#target);
    if (depthFirst) this.#depthFirst.render(renderer, scene, camera, meshes);
    renderer.autoClear = !depthFirst;
    // A shadow map that is due is drawn in this step, so it needs all that casts a shadow.
    renderOnly(renderer, scene, camera, scene.getObjectsByProperty("castShadow", true));
    renderer.autoClear = true;
    renderer.setRenderTarget(null);

    const { near, far, projectionMatrix } = camera;
    this.#uniforms.depthOfPixel.value =
      ((near * far) / (far - near)) * (2 / projectionMatrix.elements[5] / height);
    /** @type {Map<Mesh, Material>} */
    const cheaper = new Map(meshes.map((mesh) => [mesh, this.#copierFor(mesh.material)]));
    const ground = /** @type {Mesh | undefined} */ (scene.getObjectByProperty("isGround", true));
    if (printGround && ground) {
      cheaper.set(ground, this.#groundPrint.materialFor(renderer, scene, ground, 2 * width));
    }
    const own = new Map([...cheaper.keys()].map((mesh) => [mesh, mesh.material]));
    for (const [mesh, material] of cheaper) mesh.material = material;
    renderer.render(scene, camera);
    for (const [mesh, material] of own) mesh.material = material;
  }

  /** A material with the same outline. @param {MeshStandardMaterial} material */
  #copierFor(material) {
    const known = this.#copiers.get(material);
    if (known) return known;
    const { color, map, alphaTest, opacity, side, vertexColors } = material;
    const copier = new this.#kit.MeshBasicMaterial({ color, map, alphaTest, opacity, side, vertexColors });
    copier.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      const declarations =
        "uniform vec3 diffuse; uniform sampler2D map; varying vec2 vClip; varying vec3 vRoughColour;";
      shader.vertexShader = `${declarations}\n${shader.vertexShader}`.replace(
        "#include <fog_vertex>",
        AT_EACH_VERTEX,
      );
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", `${COPY_COLOUR}\nvoid main() {`)
        .replace("#include <dithering_fragment>", "gl_FragColor = vec4( copiedColour(), 1.0 );");
    };
    filterCheaply(copier);
    material.addEventListener("dispose", () => copier.dispose());
    this.#copiers.set(material, copier);
    return copier;
  }
}
