import { headingsOf } from "./board-data.js";
import { all } from "./elements.js";

/**
 * Tells styles/home/pinning.css what it cannot measure: how wide the pinned columns are, how tall the
 * filters are, and whether the table scrolls sideways and has been scrolled.
 * @param {HTMLElement} board
 * @param {HTMLElement} table
 */
export function startPinning(board, table) {
  const [rank, name] = headingsOf(table);
  const [top] = all(board, ".board-top");
  const scroller = table.parentElement;
  if (!name || !scroller) return;
  const observer = new ResizeObserver(() => {
    const isTopPinned = top && getComputedStyle(top).position === "sticky";
    table.style.setProperty("--rank-width", `${rank.getBoundingClientRect().width}px`);
    table.style.setProperty("--name-width", `${name.getBoundingClientRect().width}px`);
    table.style.setProperty("--top-height", `${isTopPinned ? top.offsetHeight : 0}px`);
    scroller.toggleAttribute("data-fits", table.offsetWidth <= scroller.clientWidth + 1);
  });
  scroller.addEventListener("scroll", () =>
    scroller.toggleAttribute("data-scrolled", scroller.scrollLeft > 0),
  );
  for (const measured of [rank, name, table, scroller]) observer.observe(measured);
}
