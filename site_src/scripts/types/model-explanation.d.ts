// Written by scripts/write-types from sceneboard.model.explanation. Change that, not this.

/** The fields that any scorer's explanation may have. */
export type Explanation = {
  /** Picks the view in explorer/explanations/explain.js. One that has no view shows these fields alone. */
  kind: string;
  /** Why the trial is invalid or blocked. */
  problem?: string | null;
  /** Only under `publish_answers`, as are the response and the steps. */
  question?: string;
  response?: string;
  /** Any JSON. A list of `ToolStep` can be replayed. */
  steps?: unknown;
  /** The recorded session of whoever gave the gold, in the same form. */
  expert_steps?: unknown;
};

/** One call of a tool during a run. */
export type ToolStep = {
  tool: string;
  arguments?: unknown;
  result?: unknown;
  /** The picture that it returned: a path in a snapshot, and an address in a site. */
  frame?: string | null;
};
