// The build labels the whole board's frontier. A filter makes another, whose points are named here.

import { all, rowOf } from "./elements.js";

const SVG = "http://www.w3.org/2000/svg";
/** With no more points than this left, those off the frontier are named too. */
const MOST_POINTS = 14;
/** A label may take this share of the plot's width. */
const WIDEST = 0.55;
const GAP = 10;
const RISE = 8;
/** How far under its point a label's middle may be, in pixels, the best first. */
const DROPS = [0, -17, 17, -33, 33, -49, 49, -65, 65];
/** A label further off than this is joined to its point. */
const NEAR = 20;

/** @param {Element} element */
const boxOf = (element) => element.getBoundingClientRect();

/** @param {DOMRect} one @param {DOMRect} other */
const meet = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** The build's labels for other widths have no size. @param {Element} point */
const labelOf = (point) => all(point, "text").find((label) => boxOf(label).width);

/**
 * @param {HTMLElement} frame
 * @param {import("./board-data.js").Entry[]} entries
 */
export function labelFilteredPoints(frame, entries) {
  for (const late of all(frame, ".late")) late.remove();
  for (const ousted of all(frame, ".point > [hidden]")) ousted.removeAttribute("hidden");
  const [plot] = all(frame, ".pareto-plot").map(boxOf);
  if (!plot?.width || !frame.querySelector(".point[hidden]")) return;

  const points = all(frame, ".point:not([hidden])");
  const rows = points.filter((point) => !point.dataset.variant);
  const best = rows.filter((point) => point.matches(".best"));
  const isFew = rows.length <= MOST_POINTS;
  for (const point of new Set([...best, ...(isFew ? rows : [])])) {
    // In a crowd, one label speaks for a whole curve.
    const { curve } = point.dataset;
    const kin = curve && !isFew ? points.filter((other) => other.dataset.curve === curve) : [point];
    if (!kin.some(labelOf)) addLabel(point, entries[rowOf(point)].label, points, plot);
  }
}

/**
 * A label takes the first free spot. One on the frontier that finds none takes the spot of lesser labels,
 * and at last covers lesser points.
 * @param {HTMLElement} point
 * @param {string} name
 * @param {HTMLElement[]} points All that show.
 * @param {DOMRect} plot
 */
function addLabel(point, name, points, plot) {
  const isBest = (/** @type {Element} */ own) => own.matches(".best");
  const dotsOf = (/** @type {Element[]} */ some) => some.flatMap((own) => all(own, "circle")).map(boxOf);
  const labelsOf = (/** @type {Element[]} */ some) => some.flatMap((own) => labelOf(own) ?? []).map(boxOf);
  const best = points.filter(isBest);
  const obstacles = [[...dotsOf(points), ...labelsOf(points)]];
  if (isBest(point))
    obstacles.push([...dotsOf(points), ...labelsOf(best)], [...dotsOf(best), ...labelsOf(best)]);

  const label = draw(point, "text", { class: "late" });
  write(label, name, plot.width * WIDEST);
  const [dot] = dotsOf([point]);
  const [x, y] = [dot.x + dot.width / 2, dot.y + dot.height / 2];
  const spots = spotsAround(x, y, boxOf(label), plot, isBest(point));
  // Any spot close by is better than a free one far off.
  const [spot] = [spots.filter((box) => Math.abs(box.y + box.height / 2 - y) < NEAR), spots].flatMap((some) =>
    obstacles.flatMap((taken) => some.find((box) => !taken.some((other) => meet(box, other))) ?? []),
  );
  if (!spot || (!isBest(point) && Math.abs(spot.y + spot.height / 2 - y) > NEAR)) return label.remove();

  for (const other of points.filter((own) => own !== point)) {
    const theirs = labelOf(other);
    if (!theirs || !meet(spot, boxOf(theirs))) continue;
    for (const ousted of all(other, "text, path")) ousted.setAttribute("hidden", "");
  }
  const drop = spot.y + spot.height / 2 - y;
  label.setAttribute("x", String(spot.x - x));
  label.setAttribute("y", String(drop + 4));
  if (Math.abs(drop) < NEAR) return;
  const end = [Math.min(Math.max(x, spot.left), spot.right) - x, drop - (Math.sign(drop) * spot.height) / 2];
  point.prepend(draw(point, "path", { class: "late", d: `M0 0L${end.join(" ")}` }));
}

/**
 * The boxes that a label of this size may fill, inside the plot.
 * @param {number} x
 * @param {number} y
 * @param {DOMRect} size
 * @param {DOMRect} plot
 * @param {boolean} isBest
 */
function spotsAround(x, y, { width, height }, plot, isBest) {
  const [right, left, middle] = [x + GAP, x - GAP - width, x - width / 2];
  // The frontier falls to the right, so it misses these two. It passes to the right of all other points.
  const besideLine = isBest
    ? [
        [right, -RISE],
        [left, RISE],
      ]
    : [];
  return [...besideLine, ...DROPS.flatMap((drop) => [left, right, middle].map((start) => [start, drop]))]
    .map(([start, drop]) => {
      const inside = Math.min(Math.max(start, plot.left), plot.right - width);
      return new DOMRect(inside, y + drop - height / 2, width, height);
    })
    .filter((box) => box.top >= plot.top && box.bottom <= plot.bottom);
}

/** Cuts a long name in the middle, as the build does. @param {Element} label @param {string} name @param {number} widest */
function write(label, name, widest) {
  const letters = [...name];
  label.textContent = name;
  for (let half = Math.min(letters.length >> 1, 40); half && boxOf(label).width > widest; half--) {
    label.textContent = `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
  }
}

/** @param {Element} parent @param {string} tag @param {Record<string, string>} attributes */
function draw(parent, tag, attributes) {
  const made = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
