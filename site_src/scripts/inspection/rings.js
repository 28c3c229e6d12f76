// Selected atoms and residues. They are drawn over the picture, since a cartoon has no ball for them.
import { drawLabel } from "./marks.js";
import { HIGHLIGHT } from "./state.js";

/** @import { Point } from "../viewer/camera/pose.js" */

/** In ångströms. It takes in a bond to sulphur, and leaves out two atoms that share a neighbour. */
const LONGEST_BOND = 1.9;
const MOST_LABELS = 12;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./state.js").Mark[]} groups
 * @param {{ density: number, project: (point: Point) => number[] | null }} how `project` gives canvas pixels
 */
export function drawRings(context, groups, { density, project }) {
  context.save();
  for (const [at, { points, text = "" }] of groups.entries()) {
    const atoms = points.flatMap((point) => {
      const spot = project(point);
      return spot ? { point, x: spot[0], y: spot[1] } : [];
    });
    if (!atoms.length) continue;
    const radius = (atoms.length > 1 ? 2 : 7) * density;
    context.beginPath();
    for (const [index, { point, x, y }] of atoms.entries()) {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
      for (const other of atoms.slice(0, index)) {
        if (Math.hypot(...point.map((value, axis) => value - other.point[axis])) > LONGEST_BOND) continue;
        context.moveTo(x, y);
        context.lineTo(other.x, other.y);
      }
    }
    Object.assign(context, { strokeStyle: "#fff", lineWidth: 5.5 * density }).stroke();
    Object.assign(context, { strokeStyle: HIGHLIGHT, lineWidth: 3 * density }).stroke();
    const top = atoms.reduce((highest, atom) => (atom.y < highest.y ? atom : highest));
    if (at >= groups.length - MOST_LABELS) drawLabel(context, text, top.x, top.y - 22 * density, density);
  }
  context.restore();
}
