// A case's name, prompt and input pictures, and the way to other cases.

import { orderCases } from "../shared/case-order.js";
import { element, iconButton, unseen } from "../shared/elements.js";
import { caseOptions, groupsText } from "../shared/figures.js";
import { siteUrl } from "../shared/files.js";
import { orderControls } from "../shared/order-controls.js";
import { picker } from "../shared/picker.js";
import { withModel } from "./selection.js";
import { OF_ONE_CASE } from "./state.js";

/** @param {import("./case-view.js").Shown} shown */
export function caseHeading(shown) {
  const { track, position, entry, explanations } = shown;
  const { names, groups } = track.cases;
  const images = entry.images.map(({ url, thumbnail, width, height }, at) =>
    element(
      "a",
      { href: siteUrl(url), target: "_blank" },
      element("img", { src: siteUrl(thumbnail), width, height, alt: `Reference picture ${at + 1}` }),
    ),
  );
  const caption = element("figcaption", {}, images.length > 1 ? "Reference pictures" : "Reference picture");
  const title = element("h2", {}, names[position]);
  const group = groups[position].length > 0 && element("p", { class: "muted" }, groupsText(groups[position]));
  const prompt = entry.prompt || explanations.find(({ why }) => why.question)?.why.question;
  const promptAttributes = { class: "case-prompt", tabindex: 0, role: "region", "aria-label": "Prompt" };
  return [
    element("div", { class: "case-title" }, title, group, caseLinks(entry.links)),
    names.length > 1 && element("div", { class: "case-finder" }, ordering(shown), stepper(shown)),
    (prompt || images.length > 0) &&
      element(
        "div",
        { class: "case-brief" },
        prompt && element("div", promptAttributes, prompt),
        images.length > 0 && element("figure", { class: "case-images" }, element("div", {}, images), caption),
      ),
  ];
}

/** @param {[string, string][] | undefined} links */
function caseLinks(links) {
  const anchors = links?.map(([label, href]) =>
    element("a", { href, target: "_blank", rel: "noopener" }, label),
  );
  return anchors && element("p", { class: "case-links" }, anchors);
}

/**
 * A new order opens its first case, with its model on the stage. A new group keeps a case that is in it.
 * @param {import("./case-view.js").Shown} shown
 */
function ordering({ track, position, state, change }) {
  return orderControls(track, state, (changes) => {
    const { group, sort, order } = { ...state, ...changes };
    const staysPut = "group" in changes ? !group || track.cases.groups[position].includes(group) : !sort;
    if (staysPut) return change(changes);
    const models = changes.sort ? withModel(state.models, sort) : state.models;
    const [first] = sort ? [] : orderCases(track, { group, order });
    change({ ...OF_ONE_CASE, ...changes, models, case: track.cases.ids[first] ?? "" });
  });
}

/** @param {import("./case-view.js").Shown} shown */
function stepper({ track, position, sequence, record, change }) {
  const { ids } = track.cases;
  const place = sequence.indexOf(position);
  const open = (/** @type {string} */ id) => change({ ...OF_ONE_CASE, case: id });
  const step = (/** @type {number} */ by) => () =>
    open(ids[sequence[(place + by + sequence.length) % sequence.length]]);
  const count = `Case ${(place + 1).toLocaleString("en")} of ${sequence.length.toLocaleString("en")}`;
  return element(
    "div",
    { class: "stepper" },
    iconButton("previous", "Previous case", step(-1)),
    picker({
      name: "Case",
      face: [count, unseen(": choose another")],
      options: () => caseOptions(track, sequence, record),
      chosen: ids[position],
      onPick: open,
    }),
    iconButton("next", "Next case", step(1)),
  );
}
