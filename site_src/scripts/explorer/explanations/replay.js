// A run's tool steps on a timeline. Each step shows the last picture that the model had seen by then.

import { element, iconButton, refill } from "../../shared/elements.js";
import { siteUrl } from "../../shared/files.js";

/** @import {ToolStep} from "../../types/model-explanation.js" */

/** @type {[RegExp, string][]} */
const KINDS = [
  [/render/, "look"],
  [/camera|orbit|zoom|pan$/, "camera"],
  [/measure|pick|segment|summary/, "measure"],
];

/** @param {unknown} steps @returns {steps is ToolStep[]} */
export const isReplayable = (steps) =>
  Array.isArray(steps) && steps.every((step) => typeof step?.tool === "string");

/** @param {ToolStep[]} steps @param {string} [who] */
export function replay(steps, who = "the model") {
  const picture = element("div", { class: "replay-picture" });
  const caption = element("p", { "aria-live": "polite" });
  const details = element("pre", { tabindex: 0 });
  const slider = element("input", { type: "range", min: 0, max: steps.length - 1, "aria-label": "Step" });
  const ticks = steps.map(({ tool }, at) => {
    const kind = KINDS.find(([pattern]) => pattern.test(tool))?.[1] ?? "";
    return element("span", { class: kind, title: tool, onclick: () => show(at) });
  });

  /** @param {number} wanted */
  function show(wanted) {
    const at = Math.min(Math.max(wanted, 0), steps.length - 1);
    const step = steps[at];
    const frame = steps.findLast((earlier, position) => position <= at && earlier.frame)?.frame;
    slider.valueAsNumber = at;
    slider.ariaValueText = caption.textContent = `Step ${at + 1} of ${steps.length}: ${step.tool}`;
    for (const [position, tick] of ticks.entries()) tick.toggleAttribute("data-current", position === at);
    refill(
      picture,
      frame ? element("img", { src: siteUrl(frame), alt: `What ${who} last saw` }) : "No picture yet",
    );
    details.textContent = `${JSON.stringify(step.arguments ?? {})}\n\n${step.result ?? ""}`;
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(steps.findIndex((step) => step.frame));

  return element(
    "div",
    { class: "replay", role: "group", "aria-label": `Replay of the steps of ${who}` },
    steps.some((step) => step.frame) && picture,
    element(
      "div",
      { class: "replay-controls" },
      iconButton("previous", "Previous step", () => show(slider.valueAsNumber - 1)),
      element("div", {}, element("div", { class: "replay-ticks", "aria-hidden": "true" }, ticks), slider),
      iconButton("next", "Next step", () => show(slider.valueAsNumber + 1)),
    ),
    caption,
    details,
  );
}
