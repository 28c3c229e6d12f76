// Written by scripts/write-types from sceneboard.suites.sciencevision.explanation. Change that, not this.
import type { Explanation } from "./model-explanation.js";

/** The score is `passed` over `total`, unless the task is gated and a required field failed. */
export type WeightTally = {
  passed: string;
  total: string;
  gated: boolean;
};

export type FieldVerdict = {
  id: string;
  passed: boolean;
  reason: string;
  comparator: string;
  weight: number;
  required: boolean;
  /** Absent where every weight is 1. */
  weight_text?: string;
  /** Why it failed, if not simply by its value. */
  fault?: string;
  /** JSON text, so that "3" and 3 differ. It and the next two are there only under `publish_answers`. */
  answer?: string | null;
  gold?: string;
  tolerance?: string | null;
};

export type FieldsExplanation = Explanation & {
  tally?: WeightTally;
  fields: FieldVerdict[];
  /** The fields that must be present, but are not graded. */
  report_only: string[];
};
