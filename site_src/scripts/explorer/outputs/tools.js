// The controls above pictures and videos: which output, how to compare, and how close.

import { say } from "../../artifacts/raster/view.js";
import { element, icon, iconButton, refill, unseen } from "../../shared/elements.js";
import { picker } from "../../shared/picker.js";
import { segmented } from "../../shared/segmented.js";
import { choices } from "./choice.js";

/**
 * @import {Comparison, Contender, Mode} from "../../artifacts/raster/comparison.js"
 * @import {Shown} from "../case-view.js"
 */

/** @type {{id: Mode, label: string}[]} */
export const MODES = [
  { id: "", label: "Side by side" },
  { id: "wipe", label: "Wipe" },
  { id: "flip", label: "Flip" },
  { id: "difference", label: "Difference" },
];
export const GAINS = [1, 4, 16];
/** Names of more letters than this, together, go in a menu. */
const ROOM_FOR_NAMES = 36;

/**
 * @param {Shown} shown
 * @param {{name: string} | undefined} chosen
 */
export function nameSwitch({ entry, change }, chosen) {
  const names = choices(entry.media).map(({ name }) => name);
  if (!chosen || names.length < 2) return null;
  const options = names.map((id) => ({ id, label: id }));
  const onPick = (/** @type {string} */ output) => change({ output });
  if (names.join("   ").length <= ROOM_FOR_NAMES) return segmented("Output", options, chosen.name, onPick);
  const step = (/** @type {number} */ by) => () =>
    onPick(names[(names.indexOf(chosen.name) + by + names.length) % names.length]);
  const face = [unseen("Output: "), element("span", {}, chosen.name)];
  return element(
    "div",
    {},
    iconButton("previous", "Previous output", step(-1)),
    picker({ name: "Output", face, options: () => options, chosen: chosen.name, onPick }),
    iconButton("next", "Next output", step(1)),
  );
}

/**
 * @param {Mode} mode
 * @param {Shown["change"]} change
 */
export const modeSwitch = (mode, change) =>
  segmented("Comparison", MODES, mode, (compare) => change({ compare }));

/**
 * The settings of a wipe, a flip or a difference.
 * @param {Comparison} comparison
 * @param {Contender[]} contenders
 * @param {Shown["change"]} change
 */
export function modeTools(comparison, contenders, change) {
  const { mode, against } = comparison;
  const rivals = picker({
    name: "Compare against",
    face: [element("span", {}, `Against ${against?.label}`)],
    options: () => contenders.map(({ subject, label }) => ({ id: subject, label })),
    chosen: against?.subject,
    onPick: (id) => change({ against: id }),
  });
  return [rivals, mode === "flip" && flipButton(comparison), mode === "difference" && gainTools(comparison)];
}

/** @param {Comparison} comparison */
function flipButton(comparison) {
  const onclick = () => comparison.change({ isFlipped: !comparison.isFlipped });
  const title = "Or click a picture, or press F on one";
  return element(
    "button",
    { type: "button", class: "button", title, "data-key": "flip", onclick },
    icon("swap"),
    "Flip all",
  );
}

/** @param {Comparison} comparison */
function gainTools(comparison) {
  const holder = element("div", { class: "gain-tools" });
  const options = GAINS.map((gain) => ({ id: String(gain), label: `×${gain}` }));
  function draw() {
    const pick = (/** @type {string} */ id) => {
      comparison.change({ gain: Number(id) });
      draw();
    };
    const key = `Black: equal. Brightest: ${100 / comparison.gain}% apart`;
    refill(
      holder,
      segmented("Gain", options, String(comparison.gain), pick),
      element("span", { class: "fine-print" }, key),
    );
  }
  draw();
  return holder;
}

/** @param {Comparison} comparison */
export function zoomTools(comparison) {
  const lead = () => {
    const views = [...comparison.views];
    return (
      views.find(({ contender }) => contender.work.name === comparison.against?.work.name) ?? views.at(0)
    );
  };
  const title = "Switch between the whole picture and its source pixels";
  const amount = element("button", {
    type: "button",
    class: "button zoom-amount",
    title,
    "data-key": "zoom",
  });
  amount.onclick = () => {
    const view = lead();
    view?.move(comparison.zoom.scale > 1 ? 0 : view.magnification < 1 ? 1 / view.magnification : 4);
  };
  comparison.addEventListener("draw", () => {
    say(amount, comparison.zoom.scale > 1 ? `${Math.round(100 * (lead()?.magnification ?? 0))}%` : "Fit");
  });
  amount.textContent = "Fit";
  return element(
    "div",
    { class: "zoom-tools", role: "group", "aria-label": "Zoom" },
    iconButton("dash", "Zoom out", () => lead()?.move(0.5)),
    amount,
    iconButton("add", "Zoom in", () => lead()?.move(2)),
  );
}
