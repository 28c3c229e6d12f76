// Written by scripts/write-types from sceneboard.site.explorer.data. Change that, not this.

export type OriginalsEntry = {
  download: boolean;
  /** An outside viewer's address, with {url} for the file's. */
  viewer: string | null;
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

export type ExplorerSettings = PageSettings & {
  originals: OriginalsEntry;
  inspectorStyles: string;
};

export type HeatMapIndex = {
  /** Positions of the cases, easiest first. */
  order: number[];
  tileCases: number;
  /** Each file is a HeatTile. */
  tiles: string[];
  /** A picture of the whole map. */
  overview: string;
  /** Up to this many cases, each has a column of pixels to itself. */
  overviewCases: number;
  /** The first column in which the models differ widely. */
  firstContested: number;
  /** The letters of those that occur. */
  statuses: string;
  worst: string;
  /** The scores of the palest and the darkest shade. */
  best: string;
  /** How many scores are worse than the one, and better than the other. */
  outliers: [number, number];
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

export type CaseBlocks = {
  /** How many cases share a file. */
  blockCases: number;
  /** Each file is a list of CaseEntry. */
  blocks: string[];
  /** Beside each block, or null where it has none. */
  explanations: (string | null)[];
};

/** What the page needs before it can show any view of a track. */
export type ExplorerIndex = TrackSummary & CaseBlocks & {
  /** Where a link with no case lands. */
  firstCase: number;
  /** The two ends of every bar. */
  span: number[];
  /** The least and the greatest earned score that is no outlier. */
  usual: [number, number];
  /** Whether lengths from zero tell the scores apart. If not, they are drawn as dots. */
  suitsBars: boolean;
  /** Whether the scorer moved each output onto the ground truth before it measured. */
  isAligned: boolean;
  heatMap: HeatMapIndex;
  /** The ModelRecord of each model. */
  records: string[];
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

/** What there is to see of one model, run or reference on one case. */
export type MediaEntry = {
  /** A model's id, or a reference's. */
  subject: string;
  /** Empty if it stands for every run. */
  run: string;
  works: WorkEntry[];
  stills: PictureEntry[];
};

export type CameraEntry = {
  position: [number, number, number];
  target: [number, number, number];
  fov: number;
};

/** Every run of a case. Model m's are those from `starts[m]` up to `starts[m + 1]`. */
export type RunCells = {
  starts: number[];
  ids: string[];
  status: string;
  scores: string[];
  costs: string[];
};

/** Where one output is wrong. docs/measuring.md describes the files. */
export type ErrorMapEntry = {
  /** A model's id. */
  subject: string;
  run: string;
  /** That of the work which it is a map of. */
  name: string;
  type: "surface" | "picture" | "mask";
  url: string;
  /** The ground truth, coloured by its distance from this output. */
  missed?: string;
  unit: string;
  /** The value at the top of the colour scale. */
  top: number;
  threshold?: number;
  /** The ground truth's. */
  diagonal?: number;
  /** Column by column, from where the page draws the output to where it was measured. */
  pose?: number[];
  reduced?: boolean;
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

/** One case, with a cell for each model. */
export type CaseEntry = DetailCells & {
  prompt: string;
  images: PictureEntry[];
  media: MediaEntry[];
  camera: CameraEntry | null;
  runs: RunCells | null;
  /** Each with its label first. */
  links?: [string, string][];
  errors?: ErrorMapEntry[];
};

/** One model's score on each case and, if it is ranked, how it fares against each ranked model. */
export type ModelRecord = ScoreCells & {
  /** The cases in which it has something to see. */
  pictured: number[];
  wins: number[];
  ties: number[];
  losses: number[];
  /** A letter for each: b (surely better), w (surely worse) or u (unsure). Empty if withheld. */
  verdicts: string;
};

/** Some columns of the heat map: case by case, then model by model. shared/results.js reads it. */
export type HeatTile = {
  /** A digit for each cell. */
  shades: string;
  status: string;
  scores: string[];
};
