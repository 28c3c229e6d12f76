// Says what an address names that cannot be shown. The address keeps it, so that a reload says the same,
// and so that a model comes back on a track that has it.

import { groupSizes } from "../shared/case-order.js";
import { element, textButton } from "../shared/elements.js";
import { change, MOST_MODELS } from "./state.js";

/** @import {ExplorerIndex} from "../types/site-explorer-data.js" */
/** @import {State} from "./state.js" */
/** @typedef {{text: string, without: Partial<State>}} Notice `without` takes its cause out of the address. */

/**
 * @param {ExplorerIndex} track The one that is shown.
 * @param {State} asked
 * @returns {HTMLElement | false}
 */
export function notices(track, asked) {
  const found = [...aboutPlace(track, asked), ...aboutModels(track, asked)];
  const onclick = () => change(Object.assign({}, ...found.map(({ without }) => without)));
  const text = element("span", { role: "status" }, [...new Set(found.map(({ text }) => text))].join(" "));
  const dismiss = textButton("Dismiss", onclick);
  return found.length > 0 && element("p", { class: "notice address-notice" }, text, dismiss);
}

/** @type {(track: ExplorerIndex, asked: State) => Notice[]} */
function aboutPlace({ id, cases }, asked) {
  /** @type {(field: "track" | "case" | "group", isKnown: boolean, text: string) => Notice[]} */
  const check = (field, isKnown, text) =>
    asked[field] && !isKnown ? [{ text, without: { [field]: "" } }] : [];
  const hasCase = Boolean(asked.view) || cases.ids.includes(asked.case);
  const hasGroup = asked.view === "head-to-head" || groupSizes(cases).has(asked.group);
  return [
    ...check("track", asked.track === id, `No track “${asked.track}” has cases, so another is shown.`),
    ...check("case", hasCase, `This track has no case “${asked.case}”, so another is shown.`),
    ...check("group", hasGroup, `This track has no group “${asked.group}”, so all cases are shown.`),
  ];
}

/** @type {(track: ExplorerIndex, asked: State) => Notice[]} */
function aboutModels(track, asked) {
  const find = (/** @type {string} */ id) => track.models.find((model) => model.id === id);
  const absent = (/** @type {string} */ id) => `This track has no results by case for “${id}”.`;
  /** @type {string[]} */
  const kept = [];
  const texts = [];
  for (const id of new Set(asked.models)) {
    const model = find(id);
    if (!model) texts.push(absent(id));
    else if (model.rank === null && asked.view === "head-to-head")
      texts.push(`Head to head is for ranked models, and ${model.label} has no rank: ${model.excluded}.`);
    else if (kept.length === MOST_MODELS) texts.push(`The stage has no room for ${model.label}.`);
    else kept.push(id);
  }
  const runs = asked.runs.length ? kept.map((id) => asked.runs[asked.models.indexOf(id)] ?? "") : [];
  const lacksSorter = asked.sort && !find(asked.sort);
  return [
    ...texts.map((text) => ({ text, without: { models: kept, runs } })),
    ...(lacksSorter ? [{ text: absent(asked.sort), without: { sort: "", order: "" } }] : []),
  ];
}
