// The whole of a heat map that is too wide for the screen, with a frame around the part in view.

import { element } from "../shared/elements.js";
import { siteUrl } from "../shared/files.js";

/** Up to this many, each column has a pixel of even a phone's screen, and need not be blended. */
const FEW_COLUMNS = 320;

/**
 * For the pointer only: the grid's own keys reach every cell. Nothing if the picture cannot show this order.
 * @param {import("../types/site-explorer-data.js").HeatMapIndex} map
 * @param {number[]} columns For each column of the grid, its column in the map's own order.
 * @param {import("./heat-grid.js").HeatGrid} grid
 */
export function heatOverview({ overview: picture, overviewCases, order }, columns, grid) {
  const isAsDrawn = columns.length === order.length && columns.every((column, at) => column === at);
  // In the picture of a very long map, neighbours have merged, and cannot be parted again.
  if (!isAsDrawn && order.length > overviewCases) return null;
  const source = element("img", {
    loading: isAsDrawn && "lazy",
    src: siteUrl(picture),
    alt: "",
    draggable: "false",
  });
  const image = isAsDrawn ? source : rearranged(source, columns);
  image.classList.toggle("coarse", columns.length <= FEW_COLUMNS);
  const frame = element("i");
  const map = element("div", {}, image, frame);
  const caption = element("p", { class: "muted" }, "All cases. Drag the frame to move along them.");
  const overview = element("div", { class: "heat-overview", "aria-hidden": "true" }, caption, map);

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.type === "pointerdown") map.setPointerCapture(event.pointerId);
    const { left, width } = map.getBoundingClientRect();
    if (map.hasPointerCapture(event.pointerId)) grid.centreOn((event.clientX - left) / width);
  }
  map.addEventListener("pointerdown", follow);
  map.addEventListener("pointermove", follow);
  grid.onView = ({ heading, from, span }) => {
    overview.hidden = span >= 1;
    caption.style.width = `${heading}px`;
    frame.style.cssText = `translate: ${100 * from}cqw; width: ${100 * span}%`;
  };
  return overview;
}

/**
 * @param {HTMLImageElement} source With a pixel for each cell.
 * @param {number[]} columns
 */
function rearranged(source, columns) {
  const canvas = element("canvas", { width: columns.length });
  source.onload = () => {
    const height = source.naturalHeight;
    canvas.height = height;
    const context = canvas.getContext("2d");
    for (const [at, column] of columns.entries())
      context?.drawImage(source, column, 0, 1, height, at, 0, 1, height);
  };
  return canvas;
}
