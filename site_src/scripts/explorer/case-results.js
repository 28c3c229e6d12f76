// Every model's result on one case, best first, with a box to put each on the stage.

import { element, unseen } from "../shared/elements.js";
import { modelName, orDash, provenanceTag, statusTag, whyNoCost } from "../shared/figures.js";
import { bestFirst, resultAt, runsOf } from "../shared/results.js";
import { scoreMark } from "./scales.js";
import { MOST_MODELS } from "./state.js";

/** A heading of up to this many letters, such as "F-score ↑", stays on one line. */
const SHORT_LABEL = 9;

/** @param {import("./case-view.js").Shown} shown */
export function caseResults({ track, entry, scale, models, compare }) {
  /** @type {(label: Node | string, kind?: string) => HTMLElement} */
  const heading = (label, kind = "figure") => element("th", { scope: "col", class: kind }, label);
  /** @type {(content: import("../shared/elements.js").Child, title?: string) => HTMLElement} */
  const figure = (content, title) => element("td", { class: "figure", title: title || null }, content);

  /** @param {number} at */
  function row(at) {
    const model = track.models[at];
    const result = resultAt(entry, at);
    const isShown = models.includes(at);
    const box = element("input", {
      type: "checkbox",
      checked: isShown,
      disabled: isShown && models.length === 1,
      "data-key": model.id,
      // On a full stage the newcomer takes the last place.
      onchange: () =>
        compare(isShown ? models.filter((other) => other !== at) : [...models.slice(0, MOST_MODELS - 1), at]),
    });
    const unranked = model.excluded && element("span", { class: "tag", title: model.excluded }, "Unranked");
    const runs = runsOf(entry, at).map((run) => element("span", {}, run.score || run.status.word, " "));
    const score = [
      element("b", {}, orDash(result.score)),
      statusTag(result.status) || scoreMark(result.value, scale, model),
    ];
    return element(
      "tr",
      { class: isShown && "on-stage" },
      element(
        "th",
        { scope: "row" },
        element("label", {}, box, unseen("Compare "), modelName(model), unranked, provenanceTag(model)),
      ),
      element("td", {}, element("div", { class: "case-score" }, score)),
      result.components.map((text) => figure(orDash(text))),
      entry.runs && element("td", { class: "figure run-scores" }, runs),
      track.hasCosts && figure(orDash(result.cost), whyNoCost(result, model)),
      figure(element("span", { class: "muted" }, orDash(model.score)), model.excluded),
    );
  }

  const headings = element(
    "tr",
    {},
    heading("Model", ""),
    heading(
      `${track.metric}${track.unit && ` (${track.unit})`}${track.lowerIsBetter ? " (lower is better)" : ""}`,
      "score-column",
    ),
    track.components.map(({ label }) =>
      heading(label, label.length > SHORT_LABEL ? "figure" : "figure unbroken"),
    ),
    entry.runs && heading("Runs"),
    track.hasCosts && heading("Cost"),
    heading("All cases"),
  );
  const rows = bestFirst(entry, track.lowerIsBetter).map(row);
  const table = element("table", {}, element("thead", {}, headings), element("tbody", {}, rows));
  return [
    element("h3", { id: "case-results" }, "Every model on this case"),
    track.models.length > 1 &&
      element("p", { class: "muted" }, `Tick up to four to compare them above. ${scale.note}`),
    element(
      "div",
      { class: "table-scroll results", tabindex: 0, role: "region", "aria-labelledby": "case-results" },
      table,
    ),
  ];
}
