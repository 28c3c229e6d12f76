// An ARIA grid of any size that keeps only the cells in view. It is one tab stop; arrow keys move inside it.

import { element, unseen, withEndKept } from "../shared/elements.js";
import { positionsInView } from "../shared/windowing.js";
import { attachTooltip, hideTooltip } from "../ui/tooltip.js";
import { clamp, heatLayout } from "./heat-layout.js";

/**
 * @typedef {object} Source
 * @property {string} label
 * @property {number} rowCount
 * @property {number} columnCount
 * @property {number} longestHeading In letters.
 * @property {number} longestColumnName In letters.
 * @property {boolean} showsScores Whether cells hold their scores even if the grid must then scroll.
 * @property {(row: number, lines: 1 | 2) => Node[]} rowHeading
 * @property {(row: number) => boolean} isChosen
 * @property {(column: number) => string} columnName
 * @property {number} longestScore In letters.
 * @property {(row: number, column: number) => ReturnType<typeof import("../shared/results.js").heatCell> | null} cell
 * @property {(row: number, column: number) => import("../ui/tooltip.js").Tip | null} tip
 * @property {(row: number, column: number) => void} open
 * @property {(place: Place) => void} moved Told when the reader scrolls, or moves the active cell.
 *
 * @typedef {number[]} Place The first column and row in sight, with fractions, then those of the active cell.
 */

export class HeatGrid {
  #source;
  #sheet = element("div", { role: "rowgroup" });
  #size = { heading: 0, width: 1, height: 1, headingHeight: 0, isWide: false };
  #active = { row: 0, column: 0 };
  #drawn = "";
  /** Where the grid was last seen or put, so that only the reader's own scrolling is reported. */
  #offsets = "";
  /** @type {(view: {heading: number, from: number, span: number}) => void} Told which share of the columns shows. */
  onView = () => {};

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
    const counts = { "aria-rowcount": source.rowCount + 1, "aria-colcount": source.columnCount + 1 };
    this.element = element(
      "div",
      { class: "heat-grid", role: "grid", tabindex: 0, "aria-label": source.label, ...counts },
      this.#sheet,
    );
    this.element.addEventListener("scroll", () => {
      if (this.element.isConnected && this.#offsets !== this.#offsetsNow) this.#report();
      this.#draw();
    });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("focus", () => this.#markActive());
    this.element.addEventListener("click", ({ target }) => {
      const place = placeOf(/** @type {Element} */ (target));
      if (!place) return;
      this.#active = { row: place[0], column: place[1] };
      this.#report();
      source.open(...place);
    });
    attachTooltip(this.element, "[role=gridcell]", (cell) => {
      const place = placeOf(cell);
      return place && source.tip(...place);
    });
  }

  /**
   * Lays the grid out, now and whenever `ruler` changes width.
   * @param {Element} ruler As wide as the grid, but with a size that does not depend on it.
   * @param {Place} place
   */
  fitTo(ruler, [left, top, column, row]) {
    const { rowCount, columnCount } = this.#source;
    this.#active = {
      row: clamp(Math.floor(row), 0, rowCount - 1),
      column: clamp(Math.floor(column), 0, columnCount - 1),
    };
    this.#layOut(left, top);
    const resizes = new ResizeObserver(() =>
      ruler.isConnected ? this.#layOut(...this.#corner) : resizes.disconnect(),
    );
    resizes.observe(ruler);
  }

  /** @param {number} share How far along the columns the middle of the view should be. */
  centreOn(share) {
    const { heading, width } = this.#size;
    this.element.scrollLeft =
      share * this.#source.columnCount * width - (this.element.clientWidth - heading) / 2;
  }

  redraw() {
    this.#drawn = "";
    this.#draw();
  }

  /** @returns {[column: number, row: number]} The first in sight. */
  get #corner() {
    return [this.element.scrollLeft / this.#size.width, this.element.scrollTop / this.#size.height];
  }

  get #offsetsNow() {
    return `${this.element.scrollLeft} ${this.element.scrollTop}`;
  }

  #report() {
    this.#offsets = this.#offsetsNow;
    this.#source.moved([...this.#corner, this.#active.column, this.#active.row]);
  }

  /** @param {number} left The column to have first in sight. @param {number} top The row. */
  #layOut(left, top) {
    const { rowCount, columnCount } = this.#source;
    const { kind, ...size } = heatLayout(this.#source, this.element.offsetWidth);
    const { heading, width, height, headingHeight } = size;
    this.#size = size;
    this.element.dataset.cells = kind;
    this.#sheet.style.cssText = `--heading: ${heading}px; --width: ${width}px; --height: ${height}px;
      --top: ${headingHeight}px; width: ${heading + columnCount * width}px;
      height: ${headingHeight + rowCount * height}px`;
    this.element.scrollTo(Math.round(left * width), Math.round(top * height));
    this.#offsets = this.#offsetsNow;
    this.redraw();
  }

  #draw() {
    const { rowCount, columnCount, columnName, rowHeading, isChosen } = this.#source;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const { heading, width, height, headingHeight, isWide } = this.#size;
    const rows = positionsInView(scrollTop, clientHeight, height, rowCount);
    const columns = positionsInView(scrollLeft, clientWidth - heading, width, columnCount);
    const [from, span] = [scrollLeft, clientWidth - heading].map((pixels) => pixels / (columnCount * width));
    this.onView({ heading, from, span });
    const wanted = `${rows[0]} ${columns[0]}`;
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    hideTooltip();

    const left = (/** @type {number} */ column) => `left: ${heading + column * width}px`;
    const names = columns.map((column) => {
      const name = columnName(column);
      const attributes = {
        role: "columnheader",
        "aria-colindex": column + 2,
        style: left(column),
        title: name,
      };
      return element("div", attributes, isWide ? withEndKept(name, 8) : unseen(name));
    });
    const corner = element(
      "div",
      { role: "columnheader", class: "corner", "aria-colindex": 1 },
      unseen("Model"),
    );
    const body = rows.map((row) =>
      element(
        "div",
        { role: "row", "aria-rowindex": row + 2, style: `top: ${headingHeight + row * height}px` },
        element(
          "div",
          { role: "rowheader", "aria-colindex": 1, class: isChosen(row) && "chosen" },
          rowHeading(row, isWide ? 2 : 1),
        ),
        columns.map((column) => this.#cell(row, column, left(column))),
      ),
    );
    this.#sheet.replaceChildren(
      element("div", { role: "row", class: "names", "aria-rowindex": 1 }, corner, names),
      ...body,
    );
    this.#markActive();
  }

  /**
   * @param {number} row
   * @param {number} column
   * @param {string} style
   */
  #cell(row, column, style) {
    const attributes = { role: "gridcell", id: `cell-${row}-${column}`, "aria-colindex": column + 2, style };
    const result = this.#source.cell(row, column);
    if (!result) return element("div", { ...attributes, "aria-label": "Loading" });
    const { shade, status, score } = result;
    const look =
      status.id === "scored"
        ? { "data-shade": shade, style: `${style}; --shade: ${shade}` }
        : { "data-status": status.letter };
    const label = `${score} ${status.word}`.trim();
    return element(
      "div",
      { ...attributes, ...look, "aria-label": label },
      this.#size.isWide && fitted(score, this.#source.longestScore),
    );
  }

  #markActive() {
    this.#sheet.querySelector(".active")?.classList.remove("active");
    const cell = document.getElementById(`cell-${this.#active.row}-${this.#active.column}`);
    cell?.classList.add("active");
    this.element.setAttribute("aria-activedescendant", cell?.id ?? "");
    // Focus stays on the grid, so the tooltip is told which cell stands for it.
    if (this.element.matches(":focus-visible"))
      requestAnimationFrame(() => cell?.dispatchEvent(new FocusEvent("focusin", { bubbles: true })));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { row, column } = this.#active;
    const { rowCount, columnCount, open } = this.#source;
    if (event.key === "Enter") return open(row, column);
    const target = {
      ArrowLeft: [row, column - (event.ctrlKey ? 50 : 1)],
      ArrowRight: [row, column + (event.ctrlKey ? 50 : 1)],
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      PageUp: [row - 10, column],
      PageDown: [row + 10, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? rowCount : row, columnCount],
    }[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [toRow, toColumn] = [rowCount, columnCount].map((count, axis) => clamp(target[axis], 0, count - 1));
    const { heading, width, height, headingHeight } = this.#size;
    const grid = this.element;
    grid.scrollLeft = clamp(
      grid.scrollLeft,
      heading + (toColumn + 1) * width - grid.clientWidth,
      toColumn * width,
    );
    grid.scrollTop = clamp(
      grid.scrollTop,
      headingHeight + (toRow + 1) * height - grid.clientHeight,
      toRow * height,
    );
    this.#active = { row: toRow, column: toColumn };
    this.#report();
    this.#draw();
    this.#markActive();
    this.#sheet.querySelector(".active")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * Cells are as wide as the usual scores. An outlier's is set smaller, so that no digit is cut off.
 * @type {(score: string, room: number) => Node | string}
 */
const fitted = (score, room) =>
  score.length > room ? element("span", { style: `font-size: ${room / score.length}em` }, score) : score;

/**
 * @param {Element} cell
 * @returns {[row: number, column: number] | null}
 */
function placeOf(cell) {
  const [kind, row, column] = cell.id.split("-");
  return kind === "cell" ? [Number(row), Number(column)] : null;
}
