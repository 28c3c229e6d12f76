import { axesOf, centreOf, dot, FRAME_ASPECT, halfHeightAt, point, radiusOf } from "./pose.js";

/** @import { Bounds, Point, Pose } from "./pose.js" */

export const DEGREE = Math.PI / 180;
const FOV = 30;
const YAW = 35 * DEGREE;
/** The share of the frame that the box may fill. Its corners are usually empty, which leaves more margin. */
const FILL = 0.93;
/** Past this ratio of sizes, one scene is a speck in the framing of the other. */
const MOST_SCALE = 8;

/**
 * Three-quarter, and from higher up the flatter the box is.
 * @param {Bounds} bounds
 */
function defaultAngles({ min, max }) {
  const [width, height, depth] = point((axis) => max[axis] - min[axis]);
  const tallness = Math.min(1, height / (Math.max(width, depth) || 1));
  return { yaw: YAW, pitch: (35 - 17 * tallness) * DEGREE };
}

/**
 * Whether a camera that is framed on one box gives a fair view of the other.
 * @param {Bounds} one
 * @param {Bounds} other
 */
export function shareFraming(one, other) {
  const [small, large] = [radiusOf(one), radiusOf(other)].sort((a, b) => a - b);
  const apart = Math.hypot(...point((axis) => centreOf(one)[axis] - centreOf(other)[axis]));
  return large <= MOST_SCALE * small && apart <= large;
}

/**
 * The closest view that holds the whole box.
 * @param {Bounds} bounds
 * @param {{ yaw: number, pitch: number }} angles
 * @returns {Pose}
 */
export function framePose(bounds, angles = defaultAngles(bounds)) {
  const { right, up, back } = axesOf(angles);

  const centre = centreOf(bounds);
  const corners = Array.from({ length: 8 }, (_, corner) =>
    point((axis) => (corner & (1 << axis) ? bounds.max : bounds.min)[axis] - centre[axis]),
  );
  const slope = halfHeightAt(FOV) * FILL;

  // Perspective makes the near corners hang low, so the target slides down the box's axis to balance them.
  const above = Math.max(...corners.map((corner) => dot(corner, up) + slope * dot(corner, back)));
  const below = Math.max(...corners.map((corner) => -dot(corner, up) + slope * dot(corner, back)));
  const lift = (above - below) / (2 * up[1]);
  const distances = corners.map(([x, y, z]) => {
    const corner = /** @type {Point} */ ([x, y - lift, z]);
    const reach = Math.max(Math.abs(dot(corner, up)), Math.abs(dot(corner, right)) / FRAME_ASPECT);
    return dot(corner, back) + reach / slope;
  });

  const target = /** @type {Point} */ ([centre[0], centre[1] + lift, centre[2]]);
  return { target, ...angles, distance: Math.max(...distances, radiusOf(bounds)), fov: FOV };
}
