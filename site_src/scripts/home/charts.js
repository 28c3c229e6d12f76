// Switches between a board's trade-off charts, and fetches those that the page does not hold.

import { all } from "./elements.js";
import { startPareto } from "./pareto.js";
import { homeState } from "./state.js";

/** @import { ShownBoard } from "./board-data.js" */
/** @import { View } from "./state.js" */

/** The position of the chart that a view names, or else of the first. @param {ShownBoard} data @param {string[]} values */
function chartAt({ charts }, values) {
  const named = charts.findIndex((chart) => JSON.stringify(chart.values) === JSON.stringify(values));
  return Math.max(named, 0);
}

/**
 * The column of the median or the mean cost, whichever is charted. The table shows the same one.
 * @param {ShownBoard} data
 * @param {Pick<View, "chart">} view
 */
export function costOnShow(data, { chart }) {
  const across = data.charts[chartAt(data, chart)]?.x;
  return across in data.costs ? across : "cost";
}

/**
 * @param {HTMLElement} board
 * @param {ShownBoard} data
 * @returns {import("./steering.js").Part}
 */
export function startCharts(board, data) {
  const { charts, entries } = data;
  const frames = all(board, ".pareto-frame");
  const switches = all(board, ".pareto .segmented").map((group) => all(group, "button"));
  const [fault] = all(board, ".chart-fault");
  /** @type {(((shown: boolean[]) => void) | undefined)[]} */
  const filters = frames.map((frame, at) =>
    frame.dataset.src ? undefined : startPareto(frame, data, charts[at]),
  );
  let wanted = 0;

  /** Leaves a chart with the points of the rows that the table has left. @param {number} at */
  function filter(at) {
    filters[at]?.(entries.map(({ row }) => !row.hidden));
    fault?.replaceChildren();
    if (!frames[at]?.hasAttribute("data-empty")) return;
    const [x, y] = [charts[at].x, charts[at].y].map((key) => data.columns[key].name);
    fault?.append(`Nothing to draw: no model that matches has both “${y}” and “${x}”.`);
  }

  function reveal() {
    for (const [at, frame] of frames.entries()) frame.hidden = at !== wanted;
    for (const [at, buttons] of switches.entries()) {
      for (const own of buttons)
        own.ariaPressed = String(own.getAttribute("value") === charts[wanted].values[at]);
    }
    board.querySelector(".pareto h3")?.replaceChildren(charts[wanted].title);
    filter(wanted);
  }

  /** The chart in sight stays until this one has come. @param {number} at */
  async function load(at) {
    frames[at].ariaBusy = "true";
    try {
      const html = await (await fetch(frames[at].dataset.src ?? "")).json();
      if (!filters[at]) {
        // The build rendered it from the page's own template, which escapes all names.
        frames[at].innerHTML = html;
        filters[at] = startPareto(frames[at], data, charts[at]);
      }
      if (at === wanted) reveal();
    } catch {
      if (at === wanted) fault?.replaceChildren("That chart did not load. Choose it again to retry.");
    }
    frames[at].removeAttribute("aria-busy");
  }

  /** @param {View} view */
  function show(view) {
    if (!frames.length) return;
    wanted = chartAt(data, view.chart);
    if (filters[wanted]) return reveal();
    filter(frames.findIndex((frame) => !frame.hidden));
    load(wanted);
  }

  /** @param {Element} target */
  function press(target) {
    const at = switches.findIndex((buttons) => buttons.some((button) => button === target));
    if (at < 0) return;
    // Not every combination has a chart, so take the one that moves the fewest other switches.
    const moved = (/** @type {string[]} */ values) =>
      values.filter((value, other) => value !== charts[wanted].values[other]).length;
    const [nearest] = charts
      .filter(({ values }) => values[at] === target.getAttribute("value"))
      .sort((one, other) => moved(one.values) - moved(other.values));
    const chart = nearest === charts[0] ? [] : nearest.values;
    // A table that is ranked by cost stays so, under the new statistic.
    const view = homeState.read();
    const rank = view.rank === costOnShow(data, view) ? costOnShow(data, { chart }) : view.rank;
    homeState.push({ chart, rank });
  }

  return { show, press };
}
