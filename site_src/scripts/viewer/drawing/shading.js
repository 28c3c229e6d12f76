// Adds a sky to three.js's materials: something for metal to reflect, and shade where the sky is hidden.
// The sky is a formula, so there is no environment map to download or to filter before the first frame.
import { MeshStandardMaterial, ShaderChunk, ShadowMaterial, Vector3, Vector4 } from "three";

/** @import { Texture } from "three" */

/** The radii at which the scene's height is blurred, as shares of the height map's width. */
export const BLUR_RADII = "vec3( 0.008, 0.024, 0.065 )";

/** Shared by every material, and set before each view is drawn. */
export const sky = {
  skyHeights: { value: /** @type {Texture | null} */ (null) },
  /** The middle of the height map at floor level, and its width. */
  skyRegion: { value: new Vector4() },
  skyShade: { value: 0 },
  skySun: { value: new Vector3() },
};

const SKY = /* glsl */ `
uniform sampler2D skyHeights;
uniform vec4 skyRegion;
uniform float skyShade;
uniform vec3 skySun;

vec3 toSkyMap( vec3 world ) { return ( world - skyRegion.xyz ) / skyRegion.w; }
vec4 heightsAt( vec2 place ) { return textureLod( skyHeights, vec2( 0.5 + place.x, 0.5 - place.y ), 0.0 ); }
float insideSkyMap( vec3 place ) { return 1.0 - smoothstep( 0.4, 0.5, max( abs( place.x ), abs( place.z ) ) ); }

// A point that lies below the mean height around it sees less of the sky.
float skyHidden( vec3 place, vec3 normal ) {
  vec3 radii = ${BLUR_RADII};
  vec2 away = normal.xz * 0.6;
  vec3 around = vec3(
    heightsAt( place.xz + away * radii.x ).x,
    heightsAt( place.xz + away * radii.y ).y,
    heightsAt( place.xz + away * radii.z ).z
  );
  vec3 rise = max( around - place.y - 0.0005, 0.0 ) / radii;
  return dot( rise / ( rise + 0.7 ), vec3( 0.3, 0.35, 0.35 ) ) * insideSkyMap( place ) * skyShade;
}`;

const REFLECTIONS = /* glsl */ `
// A horizon, two soft lamps and light and dark panels, all of which spread as the surface roughens.
float skyPattern( vec3 direction, float roughness ) {
  float blur = 0.04 + roughness * roughness * 1.6;
  float above = smoothstep( -blur, blur, direction.y + 0.08 );
  float key = smoothstep( 0.9 - blur, 0.92 + blur * 0.3, dot( direction, skySun ) );
  float rim = smoothstep( 0.92 - blur, 0.94 + blur * 0.3, dot( direction, normalize( vec3( -skySun.x, 0.25, -skySun.z ) ) ) );
  float panels = sin( 5.0 * direction.x + 3.0 * direction.z + 1.0 ) * sin( 4.0 * direction.z - 2.0 * direction.x );
  float pattern = mix( 1.1, 1.5, above ) + ( 3.0 * key + 2.2 * rim + 0.9 * panels ) / ( 1.0 + 5.0 * blur );
  return mix( pattern, 1.0, roughness * roughness );
}`;

const LIGHT_FROM_SKY = /* glsl */ `
vec3 skyPlace = toSkyMap( cameraPosition + ( vec4( geometryPosition, 0.0 ) * viewMatrix ).xyz );
vec3 skyNormal = ( vec4( geometryNormal, 0.0 ) * viewMatrix ).xyz;
vec3 skyMirror = ( vec4( reflect( -geometryViewDir, geometryNormal ), 0.0 ) * viewMatrix ).xyz;

// Under a roof everything is in shade, so the exposure opens up as an eye would.
vec3 skyEye = toSkyMap( cameraPosition );
float indoors = insideSkyMap( skyEye ) * skyShade;
if ( indoors > 0.0 ) indoors *= smoothstep( 0.0, 0.01, heightsAt( skyEye.xz ).x - skyEye.y );
float skyLight = mix( 1.0 - 0.72 * skyHidden( skyPlace, skyNormal ), 1.5, indoors );
// Lamps at the camera, across the sun and opposite it lift the shaded sides and keep them apart.
float fill = 0.84 + 0.24 * saturate( dot( geometryNormal, geometryViewDir ) ) + 0.12 * dot( skyNormal.xz, vec2( skySun.z, -skySun.x ) )
  + 0.5 * saturate( -dot( skyNormal.xz, skySun.xz ) - 0.15 );

irradiance *= skyLight * fill;
radiance *= mix( skyLight, 1.0, 0.6 * material.metalness ) * skyPattern( skyMirror, material.roughness );
// The tone mapping takes away the 4% that an even sky reflects, which would turn dark shade black.
reflectedLight.indirectSpecular += 0.016;
#include <lights_fragment_end>`;

// three.js turns each of a shadow's five samples by its own sine and cosine. One rotation gives the same five.
ShaderChunk.shadowmap_pars_fragment = ShaderChunk.shadowmap_pars_fragment.replace(
  /vogelDiskSample\( (\d), 5, phi \) \* radius/g,
  "mat2( cos( phi ), sin( phi ), -sin( phi ), cos( phi ) ) * vogelDiskSample( $1, 5, 0.0 ) * radius",
);

/** @param {string} source @param {string} declarations */
const declaring = (source, declarations) => source.replace("void main() {", `${declarations}\nvoid main() {`);

// On the prototype, so that it reaches every lit material whoever makes it, and they share programs.
MeshStandardMaterial.prototype.onBeforeCompile = (shader) => {
  Object.assign(shader.uniforms, sky);
  shader.fragmentShader = declaring(shader.fragmentShader, SKY + REFLECTIONS).replace(
    "#include <lights_fragment_end>",
    LIGHT_FROM_SKY,
  );
};

/** An invisible floor that shows only the shade that falls on it. */
export const groundMaterial = new ShadowMaterial({ color: 0x0c1220, depthWrite: false, toneMapped: false });
groundMaterial.onBeforeCompile = (shader) => {
  Object.assign(shader.uniforms, sky);
  shader.vertexShader = declaring(shader.vertexShader, "varying vec3 vWorld;").replace(
    "#include <fog_vertex>",
    "vWorld = worldPosition.xyz;",
  );
  shader.fragmentShader = declaring(shader.fragmentShader, `varying vec3 vWorld;${SKY}`).replace(
    "#include <tonemapping_fragment>",
    `vec3 place = toSkyMap( vWorld );
    gl_FragColor.a = gl_FragColor.a * 0.16 * ( 1.0 - smoothstep( 0.2, 0.5, length( place.xz ) ) )
      + 0.3 * heightsAt( place.xz ).a;`,
  );
};
