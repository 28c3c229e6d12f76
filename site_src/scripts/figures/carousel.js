import { roundButton } from "./button.js";

/**
 * The two buttons that turn a figure's carousel by a page, or none if it has no carousel.
 * @param {Element} figure
 */
export function carouselButtons(figure) {
  const track = figure.querySelector(".carousel");
  if (!track) return [];
  const previous = roundButton("Previous", () => track.scrollBy({ left: -0.9 * track.clientWidth }));
  const next = roundButton("Next", () => track.scrollBy({ left: 0.9 * track.clientWidth }));
  const markEnds = () => {
    previous.ariaDisabled = String(track.scrollLeft < 2);
    next.ariaDisabled = String(track.scrollWidth - track.clientWidth - track.scrollLeft < 2);
  };
  track.addEventListener("scroll", markEnds, { passive: true });
  new ResizeObserver(markEnds).observe(track);
  return [previous, next];
}
