// The sizes of the heat map's headings and cells, in pixels.

/** Up to this many columns, cells are wide enough for their score even if the grid must then scroll. */
export const ALWAYS_WIDE = 30;
const SCROLLBAR = 16;
const PER_LETTER = 7.5;
/** A row's heading holds a rank and a mark, then a name. It gives a little if the grid then need not scroll. */
const HEADING = { least: 220, most: 420, beforeName: 64, give: 16 };
/** Around a case's name, with room for wide letters. */
const NAME_MARGINS = 28;
/** A cell that shows its score is at least this wide. */
const SCORE = { margins: 6, perLetter: 8 };

/** Case names lie level over roomy cells, stand upright over wide ones, and are hidden over narrow ones. */
const CELLS = {
  roomy: { least: 68, most: 300, height: 40, namesHeight: 52 },
  wide: { least: 46, most: 68, height: 36, namesHeight: 132 },
  narrow: { least: 12, most: 24, height: 24, namesHeight: 0 },
};

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * @param {import("./heat-grid.js").Source} source
 * @param {number} room The grid's width.
 */
export function heatLayout(
  { columnCount, longestHeading, longestColumnName, longestScore, showsScores },
  room,
) {
  const needed = HEADING.beforeName + PER_LETTER * longestHeading;
  const wanted = Math.round(Math.min(clamp(needed, HEADING.least, HEADING.most), room * 0.46));
  const fitted = Math.floor((room - wanted - SCROLLBAR) / columnCount);
  const scoreWidth = Math.round(SCORE.margins + SCORE.perLetter * longestScore);
  const isWide = showsScores || fitted >= Math.max(CELLS.wide.least, scoreWidth);
  const kind = fitted >= CELLS.roomy.least ? "roomy" : isWide ? "wide" : "narrow";
  const { least, most, height, namesHeight } = CELLS[kind];
  const width = Math.max(clamp(fitted, least, most), isWide ? scoreWidth : 0);
  const excess = wanted + columnCount * width - room;
  const heading = excess > 0 && excess <= HEADING.give ? wanted - excess : wanted;
  const headingHeight = Math.min(namesHeight, Math.round(NAME_MARGINS + PER_LETTER * longestColumnName));
  return { kind, heading, width, height, headingHeight, isWide };
}
