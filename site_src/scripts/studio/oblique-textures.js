// On llvmpipe, the viewer does without the anisotropic filter. Two plain samples along the
// direction in which a colour texture is squeezed keep a floor about as sharp.

/** @import { Material } from "three" */

const TWO_SAMPLES = /* glsl */ `
#ifdef USE_MAP
  vec2 alongX = dFdx( vMapUv ), alongY = dFdy( vMapUv ), mapSize = vec2( textureSize( map, 0 ) );
  vec2 texels = vec2( length( alongX * mapSize ), length( alongY * mapSize ) ) + 1e-6;
  float longer = max( texels.x, texels.y );
  float squeeze = clamp( longer / max( min( texels.x, texels.y ), 1.0 ), 1.0, 3.0 );
  vec2 apart = ( texels.x > texels.y ? alongX : alongY ) * 0.375 * ( 1.0 - 1.0 / squeeze );
  float sharper = -log2( squeeze );
  diffuseColor *= 0.5 * ( texture( map, vMapUv + apart, sharper ) + texture( map, vMapUv - apart, sharper ) );
#endif`;

/** @type {WeakSet<Material>} */
const changed = new WeakSet();

/** Call it before the material is first drawn. @param {Material & { map?: import("three").Texture | null }} material */
export function filterCheaply(material) {
  if (changed.has(material)) return;
  changed.add(material);
  const { map, onBeforeCompile } = material;
  // A palette has no mipmaps, and its colours must not blend.
  if (!map?.generateMipmaps) return;
  const key = material.customProgramCacheKey();
  material.customProgramCacheKey = () => `two samples ${key}`;
  material.onBeforeCompile = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    shader.fragmentShader = shader.fragmentShader.replace("#include <map_fragment>", TWO_SAMPLES);
  };
}
