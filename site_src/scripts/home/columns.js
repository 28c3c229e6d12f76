// Lets the reader choose the table's columns. The rank, the name and the figure that ranks always show.

import { element } from "../shared/elements.js";
import { headingsOf, keyOf } from "./board-data.js";
import { costOnShow } from "./charts.js";
import { all } from "./elements.js";
import { homeState } from "./state.js";

const FIXED = ["rank", "model", "score"];

/** Each cell of the row of grouped headings, with the headings under it. @param {HTMLElement} table */
function familiesOf(table) {
  const headings = headingsOf(table);
  return all(table, ".families > *").map((cell) => ({
    cell: /** @type {HTMLTableCellElement} */ (cell),
    members: headings.splice(0, Number(cell.dataset.spans ?? cell.getAttribute("colspan") ?? 1)),
  }));
}

/** A heading's name, without its arrow or its second line. @param {HTMLElement} heading */
const nameOf = (heading) => heading.firstElementChild?.firstChild?.textContent?.trim() ?? "";

/** @param {string} name @param {string} [fullName] */
function checkbox(name, fullName = name) {
  const box = element("input", { type: "checkbox", "aria-label": fullName });
  return { box, label: element("label", {}, box, name) };
}

/**
 * @param {HTMLElement} board
 * @param {import("./board-data.js").ShownBoard} data
 * @returns {import("./steering.js").Part}
 */
export function startColumns(board, data) {
  const { table, entries, columns } = data;
  const families = familiesOf(table);
  const choices = headingsOf(table)
    .filter((heading) => !FIXED.includes(keyOf(heading)))
    .map((heading) => {
      const key = keyOf(heading);
      const family =
        families.find(({ members }) => members.includes(heading))?.cell.textContent?.trim() ?? "";
      const fullName = columns[key]?.name ?? nameOf(heading);
      const startsShown = !heading.hidden;
      return {
        heading,
        key,
        family,
        startsShown,
        ...checkbox(family ? nameOf(heading) : fullName, fullName),
      };
    });

  /**
   * Whether a column shows unless the reader says otherwise. Of the costs, it is the one on the chart.
   * @param {(typeof choices)[number]} choice
   * @param {import("./state.js").View} view
   */
  const isUsual = ({ key, startsShown }, view) =>
    key in data.costs ? key === costOnShow(data, view) : startsShown;

  // One group of boxes for each grouped heading, which has a box for all of them.
  const groups = [...new Set(choices.map(({ family }) => family))].map((family) => {
    const members = choices.filter((choice) => choice.family === family);
    const { box, label } = checkbox(family);
    box.addEventListener("input", () => {
      for (const member of members) member.box.checked = box.checked;
    });
    const legend = family && element("legend", {}, label);
    return {
      box,
      members,
      fields: element(
        "fieldset",
        {},
        legend,
        members.map((own) => own.label),
      ),
    };
  });

  for (const picker of all(board, ".column-picker")) {
    picker.querySelector("div")?.append(...groups.map(({ fields }) => fields));
    picker.addEventListener("change", () => {
      const view = homeState.read();
      const offered = choices.filter(({ box }) => !box.disabled);
      const changed = offered.filter((choice) => choice.box.checked !== isUsual(choice, view));
      // What was chosen for the columns of other boards stays.
      const keys = (/** @type {string[]} */ earlier, /** @type {boolean} */ checked) => [
        ...earlier.filter((key) => !offered.some((choice) => choice.key === key)),
        ...changed.filter(({ box }) => box.checked === checked).map(({ key }) => key),
      ];
      homeState.push({ hide: keys(view.hide, false), show: keys(view.show, true) });
    });
    closeWhenLeft(picker);
  }

  /** @param {import("./state.js").View} view */
  function show(view) {
    const statistic = data.costs[costOnShow(data, view)];
    if (statistic) board.querySelector(".statistic")?.replaceChildren(statistic);
    for (const choice of choices) {
      const { heading, key, box } = choice;
      box.disabled = key === view.rank;
      box.checked =
        box.disabled || (isUsual(choice, view) ? !view.hide.includes(key) : view.show.includes(key));
      if (heading.hidden !== box.checked) continue;
      for (const cell of [heading, ...entries.map(({ cells }) => cells[key])]) cell.hidden = !box.checked;
    }
    for (const { box, members } of groups) {
      box.checked = members.every((own) => own.box.checked);
      box.indeterminate = !box.checked && members.some((own) => own.box.checked);
    }
    for (const { cell, members } of families) {
      const shown = members.filter((heading) => !heading.hidden);
      Object.assign(cell, { colSpan: shown.length || 1, hidden: !shown.length });
      if (!cell.textContent?.trim()) continue;
      for (const heading of members) heading.classList.toggle("opens-family", heading === shown[0]);
    }
  }

  return { show };
}

/** @param {HTMLElement} picker */
function closeWhenLeft(picker) {
  const closeUnlessInside = (/** @type {Event} */ { target }) =>
    picker.contains(/** @type {Node} */ (target)) || picker.removeAttribute("open");
  document.addEventListener("pointerdown", closeUnlessInside);
  document.addEventListener("focusin", closeUnlessInside);
  picker.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    picker.removeAttribute("open");
    picker.querySelector("summary")?.focus();
  });
}
