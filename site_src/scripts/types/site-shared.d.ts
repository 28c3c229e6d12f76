// Written by scripts/write-types from sceneboard.site.shared. Change that, not this.

export type CreditEntry = {
  author: string;
  licence: string;
  url: string | null;
};

export type Point = [number, number, number];

/** A box along the page's axes, where Y is up. */
export type Bounds = {
  min: Point;
  max: Point;
};

/** Its frames lie on sheets, row by row. */
export type Animation = {
  /** Of each frame, in milliseconds. */
  durations: number[];
  columns: number;
  rows: number;
};

export type Footage = {
  seconds: number;
  /** How many frames. Both are 0 where the file's header does not say. */
  count: number;
};

export type Raster = {
  width: number;
  /** Of the source, upright. */
  height: number;
  /** 16 for such a source. */
  bits?: number;
  /**
   * The largest value of a grey picture that holds numbers, as a depth map or a mask of labels does.
   *
   * In its lossless copy, red is each value's high byte and green its low one.
   */
  peak?: number;
  animation?: Animation;
  video?: Footage;
};

/** An artifact of any kind. */
export type WorkEntry = {
  name: string;
  kind: string;
  url: string;
  /** Whether `<scene-view>` draws it. If so, `url` is its manifest's. */
  isScene: boolean;
  credit: CreditEntry | null;
  original: string | null;
  /** A small picture, or the first lines of a text. */
  thumbnail?: string;
  /** A scene's, as in its manifest, so that a camera can be framed on one that has not loaded. */
  focus?: Bounds;
  /** Pictures and videos have this, and are compared pixel by pixel. */
  raster?: Raster;
  /** A picture's lossless copy, or an animation's sheets. */
  exact?: string[];
};

export type PictureEntry = {
  url: string;
  thumbnail: string;
  width: number;
  /** Of the full picture. */
  height: number;
  /** If it is the reduced copy of an output, that output's name. */
  name?: string;
};

/** What there is to see of one model, run or reference on one case. */
export type MediaEntry = {
  /** A model's id, or a reference's. */
  subject: string;
  /** Empty if it stands for every run. */
  run: string;
  works: WorkEntry[];
  stills: PictureEntry[];
};

/** A figure beside the score: a component, or another metric, whose label has its unit and direction. */
export type ComponentEntry = {
  label: string;
  detail: string;
};

export type ModelEntry = {
  id: string;
  label: string;
  colour: string;
  mark: string;
  rank: number | null;
  score: string;
  /** Why the model has no cost; empty if it has one. */
  noCost: string;
  /** Why the model has no rank; empty if it has one. */
  excluded: string;
  /** A submission's mark on the leaderboard, such as 'self-reported'. */
  provenance?: string;
};

/** Each list has an item for each case. */
export type CaseList = {
  ids: string[];
  names: string[];
  groups: string[][];
  thumbnails: string[];
};

export type TrackSummary = {
  id: string;
  metric: string;
  unit: string;
  lowerIsBetter: boolean;
  hasCosts: boolean;
  components: ComponentEntry[];
  /** Ranked models in rank order, then the excluded. */
  models: ModelEntry[];
  ranked: number;
  cases: CaseList;
};

/** A row or a column of results, packed by cells.py. Only shared/results.js looks inside. */
export type ScoreCells = {
  /** A letter for each result. */
  status: string;
  /** For sorting, and for the length of bars. */
  values: (number | null)[];
  /** What the page shows. */
  scores: string[];
};

export type DetailCells = ScoreCells & {
  costs: string[];
  /** By component, then by result. */
  components: string[][];
};

/** All that the page itself holds of a track. */
export type TrackListing = {
  id: string;
  name: string;
  /** The address of the rest. */
  index: string;
  views: string[];
};

export type ReferenceEntry = {
  id: string;
  label: string;
};

/** How a trial ended. A case with several runs takes the status that comes last here. */
export type Status = "missing" | "blocked" | "invalid" | "scored" | "pending";

export type StatusEntry = {
  id: Status;
  letter: string;
  word: string;
  /** Both are empty for a scored result, which needs no excuse. */
  reason: string;
};

export type PageSettings = {
  tracks: TrackListing[];
  references: ReferenceEntry[];
  statuses: StatusEntry[];
};

/** One model's video or animation, or a reference's. */
export type ClipEntry = {
  subject: string;
  label: string;
  work: WorkEntry;
};

/** A choice in the comparison player: a case's video, its poster or both, or clips to play in step. */
export type VideoEntry = {
  case: string;
  name: string;
  url: string | null;
  poster: PictureEntry | null;
  clips?: ClipEntry[];
};
