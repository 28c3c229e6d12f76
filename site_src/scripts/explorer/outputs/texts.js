// A model's code and texts: one at a time, with a way to the others and a button to copy.

import { workView } from "../../artifacts/showing.js";
import { copyOnClick } from "../../shared/copy.js";
import { element, refill } from "../../shared/elements.js";
import { change, explorerState } from "../state.js";

/** @type {WeakMap<Element, (names: string[]) => void>} How to steer each block. */
const blocks = new WeakMap();

/**
 * Has every block show the first of the named texts that it has, or else its own first.
 * @param {HTMLElement} parent
 * @param {string[]} names
 */
export function showTexts(parent, names) {
  for (const block of parent.querySelectorAll(".text-block")) blocks.get(block)?.(names);
}

/**
 * @param {import("../../types/site-shared.js").WorkEntry[]} works
 * @param {string} label
 */
export function textBlock(works, label) {
  const body = element("div", { class: "text-body" });
  const names = works.map(({ name }) => name);
  const options = works.map(({ name }) => element("option", {}, name));
  const menu = element("select", { "aria-label": `Text of ${label}` }, options);
  menu.onchange = () => {
    const others = explorerState.read().texts.filter((name) => !names.includes(name));
    change({ texts: [names[menu.selectedIndex], ...others] });
  };
  let shown = -1;
  function show(/** @type {string[]} */ wanted) {
    const at = names.indexOf(wanted.find((name) => names.includes(name)) ?? names[0]);
    menu.selectedIndex = at;
    if (at !== shown) refill(body, workView(works[at], { label: `${label}: ${names[at]}` }));
    shown = at;
  }

  const copy = element("button", { type: "button", "aria-live": "polite" }, "Copy");
  copyOnClick(copy, body);
  const language = element("small");
  body.addEventListener("language", (event) =>
    language.replaceChildren(/** @type {CustomEvent} */ (event).detail),
  );
  const name = works.length > 1 ? menu : element("span", {}, works[0].name);
  const block = element(
    "div",
    { class: "text-block" },
    element("div", { class: "text-head" }, name, language, copy),
    body,
  );
  blocks.set(block, show);
  return block;
}
