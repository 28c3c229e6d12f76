/**
 * @typedef {[number, number, number]} Point
 * @typedef {{ min: Point, max: Point }} Bounds
 * @typedef {{ position: Point, target: Point, fov: number }} Camera the vertical field of view is in degrees
 * @typedef {{ target: Point, yaw: number, pitch: number, distance: number, fov: number }} Pose
 *   A camera as an orbit around its target, in radians. Yaw 0 looks from +Z, which is glTF's front.
 */

/** Cameras are composed for this shape. A wider box shows more at the sides, a narrower one more above and below. */
export const FRAME_ASPECT = 4 / 3;

/** @param {(axis: number) => number} value */
export const point = (value) => /** @type {Point} */ ([value(0), value(1), value(2)]);

/** @param {Point} a @param {Point} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Bounds} bounds */
export const centreOf = ({ min, max }) => point((axis) => (min[axis] + max[axis]) / 2);

/** Half the diagonal; 1 for a single point, which has no scale of its own. @param {Bounds} bounds */
export const radiusOf = ({ min, max }) => Math.hypot(...point((axis) => max[axis] - min[axis])) / 2 || 1;

/** @param {Bounds[]} boxes @returns {Bounds} */
export const boundsAround = (boxes) => ({
  min: point((axis) => boxes.reduce((least, box) => Math.min(least, box.min[axis]), Infinity)),
  max: point((axis) => boxes.reduce((most, box) => Math.max(most, box.max[axis]), -Infinity)),
});

/** @param {number} fov */
export const halfHeightAt = (fov) => Math.tan((fov * Math.PI) / 360);

/**
 * The camera's own axes. `back` points from the target to the camera.
 * @param {{ yaw: number, pitch: number }} angles
 * @returns {{ right: Point, up: Point, back: Point }}
 */
export function axesOf({ yaw, pitch }) {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [
    Math.sin(yaw),
    Math.cos(yaw),
    Math.sin(pitch),
    Math.cos(pitch),
  ];
  return {
    right: [cosYaw, 0, -sinYaw],
    up: [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
    back: [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
  };
}

/** @param {Pose} pose @returns {Camera} */
export function cameraOf(pose) {
  const { back } = axesOf(pose);
  const position = point((axis) => pose.target[axis] + back[axis] * pose.distance);
  return { position, target: [...pose.target], fov: pose.fov };
}

/**
 * Null for anything that is not a usable camera, since cameras also come from addresses that people edit.
 * @param {Partial<Camera> | null} camera
 * @returns {Pose | null}
 */
export function poseOf(camera) {
  const { position, target, fov = 40 } = camera ?? {};
  if (!isPoint(position) || !isPoint(target) || !(fov > 0 && fov < 180)) return null;
  const [x, y, z] = point((axis) => position[axis] - target[axis]);
  const distance = Math.hypot(x, y, z);
  if (!distance) return null;
  return {
    target: [...target],
    yaw: Math.atan2(x, z),
    pitch: Math.atan2(y, Math.hypot(x, z)),
    distance,
    fov,
  };
}

/** @param {unknown} value @returns {value is Point} */
const isPoint = (value) => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** @param {Pose} from @param {Pose} to @param {number} share from 0 to 1 @returns {Pose} */
export function between(from, to, share) {
  /** @param {number} a @param {number} b */
  const mix = (a, b) => a + (b - a) * share;
  return {
    target: point((axis) => mix(from.target[axis], to.target[axis])),
    yaw: mix(from.yaw, to.yaw),
    pitch: mix(from.pitch, to.pitch),
    distance: from.distance * (to.distance / from.distance) ** share,
    fov: mix(from.fov, to.fov),
  };
}
