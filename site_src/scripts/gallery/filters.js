// The controls over the cards: which case or model, which group, and in what order.

import { groupSizes } from "../shared/case-order.js";
import { counted, element, unseen } from "../shared/elements.js";
import { caseOptions, modelOption } from "../shared/figures.js";
import { orderControls } from "../shared/order-controls.js";
import { picker } from "../shared/picker.js";
import { galleryState } from "./state.js";

/** @import {Selection} from "./selection.js" */

/** @param {Selection} selection */
export function filters(selection) {
  const { track, asked, byModel, models, cases, cells, only } = selection;
  const all = { id: "", label: byModel ? "All models" : "All cases" };
  const showing = only < 0 ? all.label : byModel ? models[only].label : track.cases.names[only];
  const filter = picker({
    name: byModel ? "Model" : "Case",
    face: [unseen("Showing: "), element("span", {}, showing)],
    options: () => [all, ...(byModel ? models.map(modelOption) : caseOptions(track, cases, cells))],
    chosen: byModel ? asked.model : asked.case,
    // A model that was in the order of its own scores hands that on to the next.
    onPick: (id) =>
      galleryState.push(
        byModel
          ? { model: id, ...(id && asked.sort && asked.sort === asked.model && { sort: id }) }
          : { case: id },
      ),
  });
  // One case has no order, so a new group or order shows all of them.
  const order = orderControls(track, asked, (changes) => galleryState.push({ ...changes, case: "" }), {
    models,
  });
  return [
    element(
      "div",
      { class: "gallery-filter" },
      filter,
      order,
      element("p", { class: "muted" }, extent(selection)),
    ),
    ...absences(selection).map((text) => element("p", { class: "notice gallery-notice" }, text)),
  ];
}

/** @param {Selection} selection */
function extent({ track, cases }) {
  const direction = track.lowerIsBetter ? "; lower scores are better" : "";
  return `${counted(track.ranked, "model")}, by overall rank, on ${counted(cases.length, "case")}${direction}`;
}

/** Says what the address names that the gallery cannot show. @param {Selection} selection */
function absences({ track, asked, byModel, models, only }) {
  const ids = new Set([byModel ? asked.model : "", asked.sort].filter(Boolean));
  const texts = [...ids]
    .filter((id) => !models.some((model) => model.id === id))
    .map((id) => {
      const unranked = track.models.find((model) => model.id === id);
      return unranked
        ? `${unranked.label} is not ranked on this track, so the gallery leaves it out.`
        : `This track has no model “${id}”.`;
    });
  if (!byModel && asked.case && only < 0)
    texts.push(`The gallery has nothing to show of case “${asked.case}”.`);
  if (asked.group && !groupSizes(track.cases).has(asked.group))
    texts.push(`The gallery has no group “${asked.group}”, so all cases are shown.`);
  return texts;
}
