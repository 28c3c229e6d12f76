// One trade-off chart: its tooltips, keys and links, and its frontier under a filter.

import { itemForKey } from "../ui/keys.js";
import { attachTooltip } from "../ui/tooltip.js";
import { all, rowOf } from "./elements.js";
import { labelFilteredPoints } from "./late-labels.js";
import { describeRow, figureOf } from "./tips.js";

/** @import { ChartData } from "../types/site-home-board-data.js" */
/** @import { Entry, ShownBoard } from "./board-data.js" */

const REACH = 40;

/** From left to right. @param {HTMLElement} frame */
const dotsOf = (frame) => all(frame, ".point:not([hidden]) circle");

/** The chart is one tab stop, and arrow keys move within it. @param {HTMLElement} frame @param {Element} [dot] */
function setTabStop(frame, dot) {
  for (const other of all(frame, "circle")) other.setAttribute("tabindex", other === dot ? "0" : "-1");
}

/**
 * @param {HTMLElement} frame
 * @param {ShownBoard} data
 * @param {ChartData} chart
 * @returns {(shown: boolean[]) => void} Leaves only the points of the rows shown.
 */
export function startPareto(frame, data, chart) {
  const { entries, columns } = data;
  const points = all(frame, ".point");

  /** A variant with no row carries its own figures. @param {HTMLElement} point @param {"x" | "y"} axis */
  function factOf(point, axis) {
    const { name, unit } = columns[chart[axis]];
    const own = point.dataset[axis];
    return [name, own ? `${own} ${unit}`.trim() : figureOf(data, rowOf(point), chart[axis])];
  }

  /** @param {Element} element */
  function describe(element) {
    const point = /** @type {HTMLElement} */ (element);
    const title = point.dataset.variant;
    if (!title) return describeRow(data, rowOf(point), [chart.x, chart.y]);
    return { title, subtitle: "A variant with no row", facts: [factOf(point, "y"), factOf(point, "x")] };
  }

  for (const point of points) {
    const [dot] = all(point, "circle");
    const name = point.dataset.variant ?? entries[rowOf(point)].label;
    dot.role = data.address && !point.dataset.variant ? "link" : "img";
    dot.ariaLabel = `${name}: ${factOf(point, "y").join(" ")}; ${factOf(point, "x").join(" ")}`;
  }
  attachTooltip(frame, ".point", describe, (event) => nearestPoint(frame, event));
  frame.addEventListener("keydown", (event) => {
    const next = itemForKey(event, dotsOf(frame), /** @type {HTMLElement} */ (event.target));
    if (!next) return;
    setTabStop(frame, next);
    next.focus();
  });
  if (data.address) linkPoints(frame, entries);
  if (frame.querySelector(".curve")) liftCurves(frame);
  new ResizeObserver(() => labelFilteredPoints(frame, entries)).observe(frame);

  const orders = points.map(
    (point) =>
      point.dataset.order?.split(" ").map(Number) ??
      [chart.x, chart.y].map((key) => columns[key].ranks[rowOf(point)]),
  );
  return (shown) => {
    // A curve and its rowless variants stay while any row of its method does.
    const withRows = points.filter((point) => !point.dataset.variant && shown[rowOf(point)]);
    const curves = new Set(withRows.map((point) => point.dataset.curve));
    for (const mark of all(frame, ".point, .curve")) {
      const { curve, variant, row } = mark.dataset;
      const staysWithCurve = curve && (variant || !row) && curves.has(curve);
      mark.toggleAttribute("hidden", !(staysWithCurve || (row && shown[Number(row)])));
    }
    frame.toggleAttribute("data-empty", !dotsOf(frame).length);
    drawFrontier(frame, points, orders);
    setTabStop(frame, dotsOf(frame)[0]);
    labelFilteredPoints(frame, entries);
  };
}

/**
 * A shown point is on the frontier unless another is placed as well on both axes, and better on one.
 * @param {HTMLElement} frame
 * @param {HTMLElement[]} points
 * @param {number[][]} orders Each point's place on x and on y, from the best.
 */
function drawFrontier(frame, points, orders) {
  const rivals = orders.filter((_, at) => !points[at].hasAttribute("hidden"));
  const corners = [];
  for (const [at, point] of points.entries()) {
    const [x, y] = orders[at];
    const isBeaten = rivals.some(([a, b]) => a <= x && b <= y && a + b < x + y);
    if (point.classList.toggle("best", !point.hasAttribute("hidden") && !isBeaten)) {
      corners.push(["x", "y"].map((name) => Number.parseFloat(point.getAttribute(name) ?? "")).join(","));
    }
  }
  frame.querySelector(".frontier")?.setAttribute("points", corners.join(" "));
}

/** The method whose point has the tooltip stands out from the tangle. @param {HTMLElement} frame */
function liftCurves(frame) {
  new MutationObserver(() => {
    const [tipped] = all(frame, "[data-tipped]");
    const curve = tipped?.dataset.curve;
    for (const mark of all(frame, ".point, .curve")) {
      mark.classList.toggle("faded", Boolean(curve) && mark.dataset.curve !== curve);
    }
  }).observe(frame, { subtree: true, attributeFilter: ["data-tipped"] });
}

/**
 * A point leads where its model's score does. A finger cannot hover, so its first tap only shows the tooltip.
 * @param {HTMLElement} frame
 * @param {Entry[]} entries
 */
function linkPoints(frame, entries) {
  const pointOf = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest(".point:not([data-variant])");
  const open = (/** @type {Element | null} */ point) =>
    point && location.assign(entries[rowOf(point)].address);
  let isFirstTap = false;
  frame.addEventListener("pointerdown", (event) => {
    isFirstTap = event.pointerType === "touch" && !pointOf(event)?.hasAttribute("data-tipped");
  });
  frame.addEventListener("click", (event) => isFirstTap || open(pointOf(event)));
  frame.addEventListener("keydown", (event) => event.key === "Enter" && open(pointOf(event)));
}

/** @param {HTMLElement} frame @param {MouseEvent} pointer */
function nearestPoint(frame, { clientX, clientY }) {
  let nearest = null;
  let least = REACH;
  for (const dot of dotsOf(frame)) {
    const { x, y, width, height } = dot.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (distance < least) [nearest, least] = [dot.parentElement, distance];
  }
  return nearest;
}
