// Written by scripts/write-types from sceneboard.site.models.data. Change that, not this.

export type ModelsSettings = {
  /** The address of a list of `TrackOutline`. */
  outlines: string;
  /** Addresses. Each file has a list of `Standing` for each of `perFile` models. */
  standings: string[];
  perFile: number;
};

export type FigureHeading = {
  label: string;
  unit: string;
  /** 'higher', 'lower', or '' for a mere count. */
  better: string;
  detail: string;
  family: string;
  /** How many models have this figure. */
  among: number;
};

export type TrackOutline = {
  id: string;
  name: string;
  score: FigureHeading;
  /** Of every other figure. A family's stand together. */
  headings: FigureHeading[];
  /** The ranked models, from the first. */
  order: number[];
  /** Where each of them stands on a line from the worst score to the best, in percent. */
  spots: number[];
  /** The labels of that line's ends. */
  ends: [string, string];
  hasCases: boolean;
  /** What the scores of single cases measure. */
  caseMetric: string;
};

export type CaseCard = {
  id: string;
  name: string;
  score: string;
  place: number;
  among: number;
  picture: string;
};

/** One model on one track. It has either a `reason` or a `rank`. */
export type Standing = {
  track: number;
  /** Why it is not ranked. Empty if it has no results here at all. */
  reason?: string;
  rank?: number;
  rankRange?: [number, number] | null;
  score?: string;
  interval?: string;
  /** Its score less the leader's, with any interval. */
  gap?: string;
  isReported?: boolean;
  /** A submitted row's mark, such as "Self-reported". Else empty. */
  provenance?: string;
  /** The position of its heading, its text, its place or 0, and the marks of its footnotes. */
  figures?: [number, string, number, string][];
  scoreMarks?: string;
  /** Each mark, and its note as HTML. */
  footnotes?: [string, string][];
  costNote?: string;
  best?: CaseCard[];
  worst?: CaseCard[];
};
