// Draws a scene's height from above and blurs it, once, for the shade in shading.js.
import {
  DepthTexture,
  HalfFloatType,
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  WebGLRenderTarget,
} from "three";
import { BLUR_RADII } from "./shading.js";

/** @import { Scene, Vector4, WebGLRenderer } from "three" */

/** The layer of the objects that block light. */
export const OCCLUDERS = 1;
const SIZE = 256;

export const makeHeightMap = () =>
  new WebGLRenderTarget(SIZE, SIZE, { type: HalfFloatType, depthBuffer: false });

const fromAbove = new WebGLRenderTarget(SIZE, SIZE, { depthTexture: new DepthTexture(SIZE, SIZE) });
const halfBlurred = makeHeightMap();
const depthOnly = new MeshBasicMaterial({ colorWrite: false });

const camera = new OrthographicCamera();
camera.rotation.x = -Math.PI / 2;
camera.layers.set(OCCLUDERS);

const blur = new ShaderMaterial({
  uniforms: { source: { value: null }, along: { value: new Vector2() } },
  vertexShader: "varying vec2 place; void main() { place = uv; gl_Position = vec4( position, 1.0 ); }",
  fragmentShader: /* glsl */ `
    uniform sampler2D source;
    uniform vec2 along;
    varying vec2 place;
    // Three heights, and whether anything stands there. The first pass, along x, makes them from depth.
    vec4 read( float offset ) {
      vec4 texel = textureLod( source, place + along * offset, 0.0 );
      return along.x > 0.0 ? vec4( vec3( 1.0 - texel.r ), float( texel.r < 1.0 ) ) : texel;
    }
    // A bell curve, whose ends weigh nothing. A small radius needs few steps to leave no texel out.
    vec4 blurred( float radius, float steps ) {
      vec4 sum = vec4( 0.0 );
      float total = 0.0;
      for ( float at = 1.0 - steps; at < steps; at ++ ) {
        float share = at / steps;
        float weight = exp( -4.0 * share * share ) - 0.018;
        sum += weight * read( radius * share );
        total += weight;
      }
      return sum / total;
    }
    void main() {
      vec3 radii = ${BLUR_RADII};
      gl_FragColor = vec4( blurred( radii.x, 2.0 ).x, blurred( radii.y, 4.0 ).y, blurred( radii.z, 8.0 ).zw );
    }`,
});
const screen = new Mesh(new PlaneGeometry(2, 2), blur);
screen.frustumCulled = false;
screen.layers.set(OCCLUDERS);

/**
 * @param {WebGLRenderer} renderer
 * @param {Scene} scene
 * @param {Vector4} region a cube: the middle of its floor, and its width
 * @param {WebGLRenderTarget} heightMap
 */
export function drawHeights(renderer, scene, { x, y, z, w: width }, heightMap) {
  const half = width / 2;
  Object.assign(camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far: width });
  camera.position.set(x, y + width, z);
  camera.updateProjectionMatrix();

  scene.overrideMaterial = depthOnly;
  renderer.setRenderTarget(fromAbove);
  renderer.render(scene, camera);
  scene.overrideMaterial = null;

  for (const [source, target, alongX] of /** @type {const} */ ([
    [fromAbove.depthTexture, halfBlurred, 1],
    [halfBlurred.texture, heightMap, 0],
  ])) {
    blur.uniforms.source.value = source;
    blur.uniforms.along.value.set(alongX, 1 - alongX);
    renderer.setRenderTarget(target);
    renderer.render(screen, camera);
  }
  renderer.setRenderTarget(null);
}
