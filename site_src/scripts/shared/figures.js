// Shows models and their figures. Every number arrives with its text.

import { element, unseen, withEndKept } from "./elements.js";
import { siteUrl } from "./files.js";
import { scoreAt } from "./results.js";

/** @import {CreditEntry, ModelEntry, StatusEntry, TrackSummary} from "../types/site-shared.js" */
/** @import {Result} from "./results.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {StatusEntry} [status] A reference has none. */
export const whyNoScene = (status) => status?.reason || "No saved scene";

/**
 * Nothing for a scored result.
 * @param {StatusEntry} status
 */
export function statusTag({ letter, word, reason }) {
  return word && element("span", { class: "tag", "data-status": letter, title: reason }, word);
}

/**
 * Nothing for the benchmark's own entries.
 * @param {ModelEntry | undefined} model
 */
export const provenanceTag = (model) =>
  model?.provenance && element("span", { class: "tag provenance" }, model.provenance);

/** @param {ModelEntry} model */
function modelMark(model) {
  const mark = document.createElementNS(SVG, "svg");
  mark.classList.add("mark");
  mark.ariaHidden = "true";
  mark.style.setProperty("--colour", model.colour);
  mark.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${model.mark}`);
  return mark;
}

/**
 * @param {ModelEntry} model
 * @param {1 | 2} lines How many a long name may take.
 */
export function modelName(model, lines = 2) {
  return element(
    "span",
    { class: lines > 1 ? "model-name" : "model-name one-line", title: model.label },
    modelMark(model),
    withEndKept(model.label, lines > 1 ? Math.ceil(model.label.length / 2) : undefined),
  );
}

/** @param {ModelEntry} model */
export function modelOption(model) {
  const rank = model.rank === null ? "unranked" : `#${model.rank}`;
  const note = model.provenance ? `${model.provenance} · ${rank}` : rank;
  return { id: model.id, label: model.label, note, picture: () => modelMark(model) };
}

/** @param {string[]} groups */
export const groupsText = (groups) => groups.join(" · ");

/**
 * A result in a few characters, such as "0.724" or "0.000 (invalid)".
 * @param {{score: string, status: StatusEntry}} result
 */
export const resultText = ({ score, status: { word } }) =>
  score && word ? `${score} (${word.toLowerCase()})` : score || word;

/**
 * @param {TrackSummary} track
 * @param {number[]} positions The cases to offer, in order.
 * @param {import("../types/site-shared.js").ScoreCells} [cells] One model's result on each case, to show beside it.
 */
export function caseOptions({ cases }, positions, cells) {
  return positions.map((at) => ({
    id: cases.ids[at],
    label: cases.names[at],
    note: groupsText(cases.groups[at]),
    figure: cells && resultText(scoreAt(cells, at)),
    picture: cases.thumbnails[at]
      ? () => element("img", { src: siteUrl(cases.thumbnails[at]), alt: "" })
      : undefined,
  }));
}

/** @param {string} text */
export const orDash = (text) =>
  text ||
  element("span", { class: "muted" }, element("span", { "aria-hidden": "true" }, "–"), unseen("none"));

/**
 * The score's unit, to follow its text.
 * @param {TrackSummary} track
 * @param {string} score
 */
export const unitOf = ({ unit }, score) => score && unit && element("small", {}, ` ${unit}`);

/**
 * @param {Result} result
 * @param {ModelEntry} model
 * @returns {string} Why this result has no cost; empty if it has one.
 */
export const whyNoCost = (result, model) =>
  result.cost ? "" : model.noCost || "None that counts for this case";

/**
 * Components, other metrics and cost of one result.
 * @param {TrackSummary} track
 * @param {Result} result
 * @param {ModelEntry} model
 */
export function breakdown(track, result, model) {
  /** @type {(label: string, value: Node | string, title: string) => HTMLElement} */
  const pair = (label, value, title) =>
    element("div", { title: title || null }, element("dt", {}, label), element("dd", {}, value));
  const parts = track.components.map(({ label, detail }, part) =>
    pair(label, orDash(result.components[part]), [label, detail].filter(Boolean).join(", ")),
  );
  const cost = result.cost;
  const reason = track.hasCosts && result.status.id !== "missing" && whyNoCost(result, model);
  return [
    (parts.length > 0 || cost) &&
      element("dl", { class: "breakdown" }, parts, cost && pair("Cost", cost, "")),
    reason && element("p", { class: "fine-print" }, `No cost: ${reason[0].toLowerCase()}${reason.slice(1)}`),
  ];
}

/** @param {CreditEntry} credit */
export function creditLine({ author, licence, url }) {
  const name = url ? element("a", { href: url, target: "_blank", rel: "noopener" }, author) : author;
  return element("span", {}, name, licence && ` · ${licence}`);
}
