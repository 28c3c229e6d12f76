// Written by scripts/write-types from sceneboard.site.home.board_data. Change that, not this.

/** A column as bars or dots. Positions are in percent. */
export type PlotData = {
  title: string;
  form: string;
  zero: number;
  ticks: [number, string][];
  /** For each row. */
  at: (number | null)[];
};

export type ColumnData = {
  name: string;
  unit: string;
  /** Each row's, at full precision, from 1 for the best. 0 is no figure. */
  ranks: number[];
  inTooltip: boolean;
  plot?: PlotData;
  /** For each row, its figure to three significant digits, or '' where the table has them already. */
  finer?: string[];
};

export type ChartData = {
  title: string;
  /** Its option on each switch. */
  values: string[];
  /** A key of `columns`, as `y` is. */
  x: string;
  y: string;
};

/** A model that the filters can find, though it has no row. */
export type UnrankedData = {
  label: string;
  /** '' where it is the label. */
  id: string;
  provider: string;
  open: boolean;
  reason: string;
};

export type BoardData = {
  /** Of the track in the explorer, or ''. */
  address: string;
  labels: string[];
  /** '' where it is the label. */
  ids: string[];
  /** At full precision. */
  scores: string[];
  /** The rows of each, as in `open` and `notes`. */
  providers: Record<string, number[]>;
  open: number[];
  /** How a score or a cost was come by, or why there is no cost. */
  notes: Record<string, number[]>;
  /** By `data-column`. */
  columns: Record<string, ColumnData>;
  /** The statistic of each cost column, by its key. */
  costs: Record<string, string>;
  charts: ChartData[];
  unranked: UnrankedData[];
};
