// What is being done to a scene. It is plain JSON, in the source file's own coordinates, and never changed
// in place. The MCP server sends the same shape (sceneboard/inspection/session.py).

/**
 * @import { Point } from "../viewer/camera/pose.js"
 * @typedef {typeof import("../viewer/drawing/kit.js")} Kit
 * @typedef {"axial" | "coronal" | "sagittal"} PlaneName
 * @typedef {{ points: Point[], text?: string }} Mark a note at one point, a distance of two, an angle of three
 *   or a dihedral angle of four
 * @typedef {import("../types/artifacts-manifest.js").SourceFrame} Frame
 *
 * @typedef {object} Inspection
 * @property {"surface" | "points" | "planes" | "volume" | `mpr_${PlaneName}`} mode
 * @property {{ base: number, mask: number, clip_cap: number }} opacity
 * @property {string[]} hidden
 * @property {string[]} [only] if given, every other part is hidden too
 * @property {boolean} [shadows] false draws none
 * @property {string[]} selected
 * @property {Mark[]} [ringed] the selected atoms and residues, each with its name
 * @property {{ enabled: boolean, origin: Point, normal: Point, cap: boolean }} clip cuts where the normal points
 * @property {Mark[]} marks
 * @property {{ visible: boolean, label: number | null, colormap: string }} mask
 * @property {[number, number] | null} window null is the volume's own
 * @property {Point | null} crosshair null is the middle
 * @property {boolean} crosshairShown
 * @property {{ position: Point, target: Point, up: Point, fov_deg: number, field?: number } | null} eye
 *   replaces the view's camera. With `field`, the height that the picture covers, it is orthographic
 */

/** The colour of what is selected. styles/inspector.css has it too. */
export const HIGHLIGHT = "#e0179b";

/** @type {Inspection} */
export const UNTOUCHED = {
  mode: "surface",
  opacity: { base: 1, mask: 0.5, clip_cap: 1 },
  hidden: [],
  selected: [],
  clip: { enabled: false, origin: [0, 0, 0], normal: [0, 1, 0], cap: true },
  marks: [],
  mask: { visible: true, label: null, colormap: "label" },
  window: null,
  crosshair: null,
  crosshairShown: false,
  eye: null,
};

/** @type {Frame} */
export const GLTF_FRAME = { up: "Y", unit: "m", origin: [0, 0, 0] };

/** From the source's coordinates to the page's. @param {Kit} kit @param {Frame} frame */
export function pageMatrix(kit, { up, origin: [x, y, z], scale = 1 }) {
  // As in artifacts/frame.py: the quarter turns that take each axis to Y, about X or else about Z.
  const angle = ({ Y: 0, "-Y": 2, Z: -1, "-Z": 1, X: 1, "-X": -1 }[up] * Math.PI) / 2;
  const turn = up.endsWith("X")
    ? new kit.Matrix4().makeRotationZ(angle)
    : new kit.Matrix4().makeRotationX(angle);
  turn.scale(new kit.Vector3(scale, scale, scale));
  return turn.multiply(new kit.Matrix4().makeTranslation(-x, -y, -z));
}
