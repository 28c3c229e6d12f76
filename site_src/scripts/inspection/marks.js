// Measurements and notes: their values, and how they are drawn over the picture.
import { dot, point } from "../viewer/camera/pose.js";

/** @import { Point } from "../viewer/camera/pose.js" */
/** @import { Mark } from "./state.js" */

/** By their number of points, from one. */
export const MARK_KINDS = /** @type {const} */ (["note", "distance", "angle", "dihedral"]);

const COLOUR = "#ffc53d";
const DARK = "rgb(18 22 30 / 85%)";

/** @param {Point} from @param {Point} to */
const arrow = (from, to) => point((axis) => to[axis] - from[axis]);

/** @param {Point} a @param {Point} b */
const cross = (a, b) =>
  point((axis) => a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]);

/** @param {number} radians */
const degrees = (radians) => (radians * 180) / Math.PI;

/**
 * A distance in the source's unit, or an angle in degrees. Null for a note, and for an angle that
 * its points do not define.
 * @param {Mark} mark
 */
export function markValue({ points }) {
  if (points.length < 2) return null;
  const [first, second, third] = points.slice(1).map((to, at) => arrow(points[at], to));
  if (!second) return Math.hypot(...first);
  if (third) return dihedral(first, second, third);
  if (!dot(first, first) || !dot(second, second)) return null;
  return degrees(Math.atan2(Math.hypot(...cross(first, second)), -dot(first, second)));
}

/**
 * Above -180 and up to 180, with IUPAC's sign: seen along the middle bond, it is positive if the near
 * bond must turn clockwise to cover the far one.
 * @param {Point} near @param {Point} middle @param {Point} far
 */
function dihedral(near, middle, far) {
  const [nearPlane, farPlane] = [cross(near, middle), cross(middle, far)];
  const length = Math.hypot(...middle);
  /** @param {Point} plane @param {Point} bond */
  const isInLine = (plane, bond) => Math.hypot(...plane) <= 1e-9 * length * Math.hypot(...bond);
  if (isInLine(nearPlane, near) || isInLine(farPlane, far)) return null;
  const angle = degrees(Math.atan2(length * dot(near, farPlane), dot(nearPlane, farPlane)));
  return angle === -180 ? 180 : angle;
}

/** What follows a length. @param {string} unit empty if it is not known */
export const unitText = (unit) => unit || "(unit unknown)";

/** @param {Mark} mark @param {string} unit */
export function markText(mark, unit) {
  const value = markValue(mark);
  const count = mark.points.length;
  if (count === 1) return mark.text ?? "";
  if (value === null) return "No angle";
  if (count === 2) return `${Number(value.toPrecision(4))} ${unitText(unit)}`;
  const size = Math.abs(value).toFixed(1);
  const hasSign = count === 4 && size !== "0.0" && size !== "180.0";
  return `${hasSign ? (value < 0 ? "−" : "+") : ""}${size}°`;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Mark[]} marks
 * @param {{ unit: string, density: number, project: (point: Point) => number[] | null }} how `project` gives canvas pixels
 */
export function drawMarks(context, marks, { unit, density, project }) {
  context.save();
  for (const mark of marks) {
    const spots = mark.points.map(project).filter((spot) => spot !== null);
    if (spots.length < mark.points.length) continue;
    context.beginPath();
    for (const [x, y] of spots) context.lineTo(x, y);
    for (const [x, y] of spots) {
      context.moveTo(x + 2 * density, y);
      context.arc(x, y, 2 * density, 0, 2 * Math.PI);
    }
    for (const [strokeStyle, width] of /** @type {const} */ ([
      [DARK, 5],
      [COLOUR, 2.5],
    ])) {
      Object.assign(context, { strokeStyle, lineWidth: width * density }).stroke();
    }
    // At the middle point, or halfway between the middle two.
    const [one, other] = [Math.floor, Math.ceil].map((round) => spots[round((spots.length - 1) / 2)]);
    const [x, y] = one.map((value, axis) => (value + other[axis]) / 2);
    drawLabel(context, markText(mark, unit), x, y - 18 * density, density);
  }
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {string} text @param {number} x @param {number} y @param {number} density */
export function drawLabel(context, text, x, y, density) {
  if (!text) return;
  context.font = `600 ${13 * density}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const [width, height] = [context.measureText(text).width + 14 * density, 22 * density];
  const middle = Math.min(Math.max(x, width / 2), context.canvas.width - width / 2);
  context.beginPath();
  context.roundRect(middle - width / 2, y - height / 2, width, height, 6 * density);
  Object.assign(context, { fillStyle: DARK }).fill();
  Object.assign(context, { fillStyle: "#fff" }).fillText(text, middle, y);
}
