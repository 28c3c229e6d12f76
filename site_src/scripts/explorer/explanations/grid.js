// Truth and answer in the 4x4x4 grid: each object is a solid block, and the cell that was answered an outline.

import { element } from "../../shared/elements.js";
import { point } from "../../viewer/camera/pose.js";
import { verdictLine, verdictList } from "./verdicts.js";

/** @import {Box, Tone} from "./verdicts.js" */
/** @import {Bounds} from "../../viewer/camera/pose.js" */
/** @import {CellBox, GridExplanation, ObjectVerdict, UnknownNames} from "../../types/suites-grid3d-explanation.js" */

const SIDE = 4;
const LINE = 0.008;
const GREY = "#8a919c";

/**
 * @param {GridExplanation} why
 * @returns {import("./verdicts.js").Explained}
 */
export function explainGrid({ objects = [], transform, unknown_names: unknown, problem }) {
  const absence = problem ? "Not read" : unknown ? "No entry has this name" : "Not answered";
  const lines = objects.map((object, at) => objectLine(object, at, absence));
  const boxes = objects.flatMap(boxesOf);
  const key =
    boxes.length > 0 &&
    element("p", { class: "fine-print" }, "Blocks are the truth; outlines are the cells answered.");
  const isTurned =
    transform && transform !== "identity" && objects.some(({ structural, exact }) => structural && !exact);
  const turn =
    isTurned &&
    element("p", { class: "fine-print" }, `Best symmetry of the grid: ${transform.replaceAll("_", " ")}`);
  return {
    parts: [key, lines.length > 0 && verdictList(lines), unknown && unknownNames(unknown), turn],
    boxes: boxes.length ? [...boxes, ...lattice()] : undefined,
  };
}

/** @param {ObjectVerdict} object @param {number} at @param {string} absence Why an object has no entry. */
function objectLine(object, at, absence) {
  const { answered, exact, structural, name, truth, answer, bad_cell: badCell } = object;
  const lack = badCell === undefined ? absence : "Not a cell of the grid";
  const verdict = exact ? "Right cell" : answered ? "Wrong cell" : lack;
  const said = answer
    ? `answered ${answer.cell}`
    : badCell
      ? `answered ${badCell}, which is not a cell of the grid`
      : verdict.toLowerCase();
  const cells = truth ? (exact ? truth.cell : `${truth.cell}, ${said}`) : said;
  const turned = structural && !exact ? "; right once the grid is turned or mirrored" : "";
  const subject = name ? `${at + 1}. ${name}` : `Object ${at + 1}`;
  return verdictLine(toneOf(object), verdict, subject, element("small", {}, ` ${cells}${turned}`));
}

/** @param {UnknownNames} unknown */
function unknownNames({ count, quoted }) {
  const entries = count === 1 ? "1 entry names" : `${count} entries name`;
  const names = quoted.length ? `: ${quoted.join(", ")}${count > quoted.length ? ", …" : ""}` : "";
  return element(
    "p",
    { class: "problem" },
    `${entries} no object of the scene${names}. Names must match exactly.`,
  );
}

/** @type {(object: ObjectVerdict) => Tone} */
const toneOf = ({ exact, answered, bad_cell: badCell }) =>
  exact ? "right" : answered || badCell !== undefined ? "wrong" : "missed";

/** @type {(cell: CellBox, by: number) => Bounds} */
const shrunk = ({ min, max }, by) => ({
  min: point((axis) => min[axis] + by),
  max: point((axis) => max[axis] - by),
});

/** @type {(object: ObjectVerdict, at: number) => Box[]} */
function boxesOf(object, at) {
  const { truth, answer, exact, color } = object;
  if (!truth) return [];
  const block = { ...shrunk(truth, 0.22), solid: true, color: color ?? GREY, label: String(at + 1) };
  if (!answer) return [block];
  return [
    block,
    { ...shrunk(answer, 0.05), color: `var(--${toneOf(object)})`, label: exact ? undefined : `${at + 1}?` },
  ];
}

/** Faint bars between the cells, and the names of three corners of the floor. */
function lattice() {
  /** @type {(min: number[], max: number[], label?: string) => Box} */
  const faint = (min, max, label) => ({
    min: point((axis) => min[axis] - LINE),
    max: point((axis) => max[axis] + LINE),
    solid: true,
    color: GREY,
    opacity: 0.3,
    label,
  });
  const steps = [...Array(SIDE + 1).keys()];
  const crossings = steps.flatMap((a) => steps.map((b) => [a, b]));
  const bars = [0, 1, 2].flatMap((along) =>
    crossings.map((at) => faint(at.toSpliced(along, 0, 0), at.toSpliced(along, 0, SIDE))),
  );
  const corners = Object.entries({ A1: [0, 3], A4: [3, 3], D4: [3, 0] });
  return [...bars, ...corners.map(([label, [x, z]]) => faint([x, 0, z], [x + 1, 0, z + 1], label))];
}
