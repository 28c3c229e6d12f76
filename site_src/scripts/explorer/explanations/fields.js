// A verdict for each field of an answer, and the sum that makes the score of them.

import { element } from "../../shared/elements.js";
import { facts, verdictLine, verdictList } from "./verdicts.js";

/** @import {FieldsExplanation, FieldVerdict, WeightTally} from "../../types/suites-sciencevision-explanation.js" */

/**
 * @param {FieldsExplanation} why
 * @returns {import("./verdicts.js").Explained}
 */
export function explainFields({ fields = [], report_only: unscored = [], tally, problem }) {
  const lines = fields.map((field) => fieldLine(field, Boolean(tally?.gated)));
  const note =
    unscored.length > 0 &&
    element("p", { class: "fine-print" }, `Reported, not scored: ${unscored.join(", ")}`);
  return { parts: [lines.length > 0 && verdictList(lines), tally && !problem && sum(fields, tally), note] };
}

/** @param {FieldVerdict} field @param {boolean} isGated */
function fieldLine(field, isGated) {
  const { id, passed, reason, comparator, fault, required, weight_text: weight } = field;
  const code = (/** @type {string | null | undefined} */ text) => text && element("code", {}, text);
  const isMissing = !passed && reason !== "comparison_failed";
  // Any other reason is a fault of the whole answer, which the explanation's `problem` states.
  const absence = reason === "missing_pred_path" ? "Not answered" : "Not read";
  const verdict = passed ? "Passed" : isMissing ? absence : "Failed";
  const notes = [
    fault ?? (isMissing ? absence.toLowerCase() : comparator.replaceAll("_", " ")),
    weight && `weight\u00a0${weight}`,
    isGated && required && "required",
  ];
  return verdictLine(
    passed ? "right" : isMissing ? "missed" : "wrong",
    verdict,
    id,
    element("small", {}, ` ${notes.filter(Boolean).join(" · ")}`),
    facts([
      ["Answer", code(field.answer)],
      ["Gold", code(field.gold)],
      ["Tolerance", code(field.tolerance)],
    ]),
  );
}

/** @param {FieldVerdict[]} fields @param {WeightTally} tally */
function sum(fields, { passed, total, gated }) {
  const isWeighted = fields.some((field) => field.weight_text);
  const share = isWeighted
    ? `The fields that passed weigh ${passed} of ${total}`
    : `${passed} of ${total} ${total === "1" ? "field" : "fields"} passed`;
  const barring = gated ? fields.filter((field) => field.required && !field.passed).map(({ id }) => id) : [];
  const gate = `${barring.join(", ")} ${barring.length > 1 ? "are" : "is"} required, so the score is 0`;
  const text = barring.length && passed !== "0" ? `${share}, but ${gate}.` : `${share}.`;
  return element("p", { class: "verdict-sum" }, text);
}
