import { element, icon } from "../shared/elements.js";

const ICONS = /** @type {const} */ ({ Previous: "previous", Next: "next", Pause: "pause", Play: "play" });

/**
 * @param {keyof typeof ICONS} name
 * @param {() => void} onclick
 */
export function roundButton(name, onclick) {
  const button = element("button", { type: "button", onclick });
  nameButton(button, name);
  return button;
}

/**
 * @param {HTMLElement} button
 * @param {keyof typeof ICONS} name
 */
export function nameButton(button, name) {
  button.ariaLabel = button.title = name;
  button.replaceChildren(icon(ICONS[name]));
}
