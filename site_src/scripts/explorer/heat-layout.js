// The sizes of the heat map's headings and cells, in pixels.

/** Up to this many columns, cells are wide enough for their score even if the grid must then scroll. */
export const ALWAYS_WIDE = 30;
const SCROLLBAR = 16;
/** A heading holds a rank and a mark, then a name. */
const HEADING = { least: 220, most: 420, beforeName: 64, perLetter: 7.5 };
/** A cell that shows its score is at least this wide. */
const SCORE = { margins: 6, perLetter: 8 };

/** Case names lie level over roomy cells, stand upright over wide ones, and are hidden over narrow ones. */
const CELLS = {
  roomy: { least: 68, most: 300, height: 40, headingHeight: 52 },
  wide: { least: 46, most: 68, height: 36, headingHeight: 132 },
  narrow: { least: 12, most: 24, height: 24, headingHeight: 0 },
};

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * @param {import("./heat-grid.js").Source} source
 * @param {number} room The grid's width.
 */
export function heatLayout({ columnCount, longestHeading, longestScore, showsScores }, room) {
  const needed = HEADING.beforeName + HEADING.perLetter * longestHeading;
  const heading = Math.round(Math.min(clamp(needed, HEADING.least, HEADING.most), room * 0.46));
  const fitted = Math.floor((room - heading - SCROLLBAR) / columnCount);
  const scoreWidth = Math.round(SCORE.margins + SCORE.perLetter * longestScore);
  const isWide = showsScores || fitted >= Math.max(CELLS.wide.least, scoreWidth);
  const kind = fitted >= CELLS.roomy.least ? "roomy" : isWide ? "wide" : "narrow";
  const { least, most, height, headingHeight } = CELLS[kind];
  const width = Math.max(clamp(fitted, least, most), isWide ? scoreWidth : 0);
  return { kind, heading, width, height, headingHeight, isWide };
}
