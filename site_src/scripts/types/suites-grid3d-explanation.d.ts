// Written by scripts/write-types from sceneboard.suites.grid3d.explanation. Change that, not this.
import type { Explanation } from "./model-explanation.js";

/** The entries of an answer that name no object of the scene. */
export type UnknownNames = {
  count: number;
  /** The first few, only under `publish_answers`. */
  quoted: string[];
};

/** A cell, and its corners in glTF's frame. */
export type CellBox = {
  cell: string;
  min: [number, number, number];
  max: [number, number, number];
};

export type ObjectVerdict = {
  answered: boolean;
  exact: boolean;
  structural: boolean;
  /** There if what was answered is no cell of the grid. Under `publish_answers` it holds that, as JSON. */
  bad_cell?: string;
  /** It and the rest are there only under `publish_answers`. */
  name?: string;
  color?: string | null;
  shape?: string | null;
  truth?: CellBox;
  answer?: CellBox | null;
};

export type GridExplanation = Explanation & {
  unknown_names?: UnknownNames;
  /** The rotation or mirroring under which most objects are right. */
  transform: string;
  objects: ObjectVerdict[];
};
