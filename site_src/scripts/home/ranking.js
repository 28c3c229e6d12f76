// Orders the table by the column that the reader chose. The build has ranked every column already.

import { element } from "../shared/elements.js";
import { drawPlot } from "./bars.js";
import { headingsOf, keyOf } from "./board-data.js";
import { all } from "./elements.js";
import { homeState } from "./state.js";

/** @import { View } from "./state.js" */

// The width of the fade beside the score, in styles/home/pinning.css.
const FADE = 22;
const names = new Intl.Collator("en", { numeric: true });

/**
 * A missing figure is last either way, and ties keep the board's order.
 * @param {HTMLElement} board
 * @param {import("./board-data.js").ShownBoard} data
 * @returns {import("./steering.js").Part}
 */
export function startRanking(board, data) {
  const { table, entries, columns } = data;
  const headings = headingsOf(table).filter((heading) => heading.dataset.first);
  const menu = /** @type {HTMLSelectElement | null} */ (board.querySelector("select[name=rank]"));
  // A rank's range holds for the score alone, so the page's own cells are kept to come back to.
  const ownRanks = entries.map(({ cells }) => [...(cells.rank?.childNodes ?? [])]);
  let sortedBy = "rank";
  let isReversed = false;

  /** @param {string} key A column of figures. */
  function rankBy(key) {
    table.dataset.rankedBy = key;
    for (const cell of all(table, ".ranked")) cell.classList.remove("ranked");
    headings.find((heading) => keyOf(heading) === key)?.classList.add("ranked");
    for (const [row, { cells }] of entries.entries()) {
      cells[key]?.classList.add("ranked");
      const rank = element("span", {}, columns[key].ranks[row] || "–");
      cells.rank?.replaceChildren(...(key === "score" ? ownRanks[row] : [rank]));
    }
    drawPlot(data, key);
    scrollToColumn(table, key);
  }

  /** @param {number[]} ranks */
  function sort(ranks) {
    const sign = isReversed ? -1 : 1;
    const place = (/** @type {number} */ row) => (ranks[row] ? sign * ranks[row] : entries.length + 1);
    const order = [...entries.keys()].sort((one, other) =>
      sortedBy === "model"
        ? sign * names.compare(entries[one].label, entries[other].label)
        : place(one) - place(other),
    );
    table.querySelector("tbody")?.append(...order.map((row) => entries[row].row));
  }

  /** @param {View} view */
  function show(view) {
    // An order belongs to its column, and so means nothing on a board that lacks that column.
    const asked = headings.find((own) => keyOf(own) === (view.rank || "rank"));
    const heading = asked ?? headings[0];
    const key = heading ? keyOf(heading) : "rank";
    const rankedBy = key in columns ? key : "score";
    const reverses = Boolean(asked) && view.order === "reversed";
    if (table.dataset.rankedBy !== rankedBy) rankBy(rankedBy);
    if (key !== sortedBy || isReversed !== reverses) {
      [sortedBy, isReversed] = [key, reverses];
      sort(columns[rankedBy].ranks);
    }
    if (menu) menu.value = rankedBy;
    for (const other of headings) other.removeAttribute("aria-sort");
    const isAscending = (heading?.dataset.first === "ascending") !== isReversed;
    heading?.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  }

  /** @param {Element} target */
  function press(target) {
    const heading = headings.find((own) => own.contains(target));
    if (!heading) return;
    const key = keyOf(heading);
    homeState.push({
      rank: key === "rank" ? "" : key,
      order: key === sortedBy && !isReversed ? "reversed" : "",
    });
  }

  return { show, press };
}

/** In a table that scrolls, brings a column into sight beside the pinned three. @param {HTMLElement} table @param {string} key */
function scrollToColumn(table, key) {
  const boxes = Object.fromEntries(headingsOf(table).map((own) => [keyOf(own), own.getBoundingClientRect()]));
  const scroller = table.parentElement;
  if (!scroller || !boxes.score || !boxes[key]) return;
  const { left, right } = boxes[key];
  const isInSight = left >= boxes.score.right && right <= scroller.getBoundingClientRect().right;
  if (!isInSight)
    scroller.scrollBy({ left: key === "score" ? -scroller.scrollLeft : left - boxes.score.right - FADE });
}
