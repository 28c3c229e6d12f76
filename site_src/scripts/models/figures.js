// A model's figures on one track, by family, with their footnotes.

import { element } from "../shared/elements.js";

/** @import {FigureHeading, Standing, TrackOutline} from "../types/site-models-data.js" */

const COST = "Cost";
const ORDINAL = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @type {(place: number, among: number) => string} '2nd of 12' */
export const placeText = (place, among) => `${place}${ENDINGS[ORDINAL.select(place)] ?? "th"} of ${among}`;

/** @param {FigureHeading} heading */
export function headingText({ label, better }) {
  const arrow = { role: "img", "aria-label": `${better} is better`, title: `The ${better}, the better` };
  return [label, better && element("span", arrow, better === "lower" ? "\u00a0↓" : "\u00a0↑")];
}

/** @type {(text: string, unit: string, marks?: string) => HTMLElement} */
export const valueText = (text, unit, marks) =>
  element("b", {}, text, unit && element("small", {}, `\u2002${unit}`), marks && element("sup", {}, marks));

/**
 * One figure in a `<dl>`.
 * @param {(Node | string)[]} term
 * @param {Node} value
 * @param {(string | false | null | undefined)[]} remarks The empty ones are left out.
 */
export const fact = (term, value, remarks) =>
  element(
    "div",
    {},
    element("dt", {}, term),
    [value, ...remarks].map((line) => line && element("dd", {}, line)),
  );

/**
 * @param {TrackOutline} track
 * @param {Standing} standing
 */
export function figureFamilies(track, { figures = [], costNote }) {
  const families = [...new Set(figures.map(([at]) => track.headings[at].family))];
  const tiles = (/** @type {string} */ family) =>
    figures
      .filter(([at]) => track.headings[at].family === family)
      .map(([at, text, place, marks]) => {
        const heading = track.headings[at];
        const remarks = [place > 0 && heading.among > 1 && placeText(place, heading.among), heading.detail];
        return fact(headingText(heading), valueText(text, heading.unit, marks), remarks);
      });
  const hasCost = families.includes(COST);
  const note = costNote && element("p", { class: "remark" }, hasCost ? costNote : `Cost: ${costNote}`);
  const shown = families.map((family) =>
    element(
      "div",
      {},
      family && element("h3", { class: "eyebrow" }, family),
      element("dl", {}, tiles(family)),
      family === COST && note,
    ),
  );
  return [shown.length > 0 && element("div", { class: "families" }, shown), !hasCost && note];
}

/** @param {Standing} standing */
export function footnotes({ footnotes = [] }) {
  return footnotes.map(([mark, html]) => {
    // The build made this from Markdown, in which raw HTML stays text.
    const note = Object.assign(element("div"), { innerHTML: html });
    return element("div", { class: "remark footnote", role: "note" }, element("sup", {}, mark), note);
  });
}
