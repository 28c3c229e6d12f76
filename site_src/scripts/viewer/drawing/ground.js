// The floor shows only shade, and each of its pixels is costly. So it reaches no further than shade can fall.

/** @import { Bounds } from "../camera/pose.js" */

/** As a share of the region's width. The widest blur of the heights is 0.065, and their texels add to it. */
const MARGIN = 0.075;

/**
 * The floor's least and greatest x, then z.
 * @param {{ x: number, y: number, z: number, w: number }} region the middle of the floor, and its full width
 * @param {{ x: number, y: number, z: number }} toSun
 * @param {Bounds | null} casters of all that casts shade, or null if that is not known
 */
export function groundReach(region, toSun, casters) {
  /** @param {"x" | "z"} name @param {number} axis */
  const along = (name, axis) => {
    const [least, most] = [region[name] - region.w / 2, region[name] + region.w / 2];
    if (!casters) return [least, most];
    const shadow = (-toSun[name] / toSun.y) * Math.max(casters.max[1] - region.y, 0);
    const from = casters.min[axis] + Math.min(shadow, 0) - MARGIN * region.w;
    const to = casters.max[axis] + Math.max(shadow, 0) + MARGIN * region.w;
    return [from, to].map((place) => Math.min(Math.max(place, least), most));
  };
  return [along("x", 0), along("z", 2)];
}
