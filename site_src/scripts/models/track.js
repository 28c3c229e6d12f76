// One track's section of a model's page: where it stands, its figures, and its best and worst cases.

import { caseAddress } from "../shared/address.js";
import { element } from "../shared/elements.js";
import { queryOf } from "../shared/page-state.js";
import { entries } from "./directory.js";
import { fact, figureFamilies, footnotes, headingText, placeText, valueText } from "./figures.js";
import { modelLink } from "./heading.js";

/** @import {CaseCard, Standing, TrackOutline} from "../types/site-models-data.js" */

/**
 * @param {TrackOutline} track
 * @param {Standing} standing
 * @param {number} model Its position in the page's list.
 */
export function trackSection(track, standing, model) {
  const { id } = entries[model];
  const hasCases = track.hasCases && !standing.isReported;
  const links = [
    element("a", { href: `index.html?${queryOf({ track: track.id })}` }, "Leaderboard"),
    hasCases && element("a", { href: caseAddress({ track: track.id, models: [id], sort: id }) }, "All cases"),
  ];
  const ends = [
    caseCards("Best cases", standing.best ?? [], track, id, ""),
    caseCards("Worst cases", standing.worst ?? [], track, id, "worst"),
  ];
  return element(
    "section",
    { class: "model-track" },
    element("header", {}, element("h2", {}, track.name), element("p", {}, links)),
    standing.reason
      ? element("p", { class: "unranked" }, element("b", {}, "Not ranked"), `: ${standing.reason}.`)
      : element("div", { class: "standing card" }, headline(track, standing), field(track, model)),
    figureFamilies(track, standing),
    footnotes(standing),
    ends.some(Boolean) && element("div", { class: "extremes" }, ends),
  );
}

/** @param {string[]} names Of tracks. */
export const absences = (names) =>
  names.length > 0 && element("p", { class: "absences muted" }, `No results on: ${names.join(", ")}.`);

/**
 * @param {TrackOutline} track
 * @param {Standing} standing
 */
function headline(
  { score: heading },
  { score = "", scoreMarks, interval, rank, rankRange, gap, isReported, provenance },
) {
  const hasRange = rankRange && rankRange[0] !== rankRange[1];
  return element(
    "dl",
    {},
    fact(headingText(heading), valueText(score, heading.unit, scoreMarks), [
      interval && `95% interval ${interval}`,
      gap && `Gap to leader ${gap}`,
      isReported && "A reported total",
      provenance,
    ]),
    fact(["Rank"], valueText(String(rank), `of ${heading.among}`), [
      hasRange && `Range ${rankRange.join(" to ")}`,
    ]),
  );
}

/**
 * Every ranked model as a dot on one line, and links to this one's neighbours.
 * @param {TrackOutline} track
 * @param {number} model
 */
function field({ order, spots, ends }, model) {
  if (order.length < 2) return null;
  const own = order.indexOf(model);
  const dot = (/** @type {number} */ spot) => element("i", { style: `left: ${spot}%` });
  /** @type {(word: string, at: number) => HTMLElement} */
  const neighbour = (word, at) => element("span", {}, at in order && [word, modelLink(entries[order[at]])]);
  const line = [
    element("div", { class: "dots" }, [...new Set(spots), spots[own]].map(dot)),
    element("p", {}, element("span", {}, ends[0]), element("span", {}, ends[1])),
  ];
  return element(
    "div",
    { class: "field-line" },
    spots.length > 0 && line,
    element("p", { class: "neighbours" }, neighbour("Next down: ", own + 1), neighbour("Next up: ", own - 1)),
  );
}

/**
 * @param {string} title
 * @param {CaseCard[]} cards
 * @param {TrackOutline} track
 * @param {string} model Its id.
 * @param {string} order In which the explorer goes on from these cases.
 */
function caseCards(title, cards, track, model, order) {
  const hasPictures = cards.some((card) => card.picture);
  const items = cards.map(({ id, name, score, place, among, picture }) => {
    const shot = picture ? element("img", { src: picture, alt: "", loading: "lazy" }) : "No picture";
    const link = element(
      "a",
      { href: caseAddress({ track: track.id, case: id, models: [model], sort: model, order }) },
      hasPictures && element("div", { class: "case-shot" }, shot),
      element("span", {}, name),
      element("b", { title: track.caseMetric }, score),
      among > 1 && element("small", {}, placeText(place, among)),
    );
    return element("li", {}, link);
  });
  const list = element("ul", { class: hasPictures ? "pictured" : "plain" }, items);
  return cards.length > 0 && element("div", {}, element("h3", { class: "eyebrow" }, title), list);
}
