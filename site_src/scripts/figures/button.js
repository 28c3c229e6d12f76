import { element } from "../shared/elements.js";

const SVG = "http://www.w3.org/2000/svg";
const SHAPES = {
  Previous: "M8 1 3 6l5 5",
  Next: "m4 1 5 5-5 5",
  Pause: "M3.5 1.5v9m5-9v9",
  Play: "M3 1.5v9L10.5 6z",
};

/**
 * @param {keyof typeof SHAPES} name
 * @param {() => void} act
 */
export function roundButton(name, act) {
  const button = element("button", { type: "button" });
  button.addEventListener("click", act);
  nameButton(button, name);
  return button;
}

/**
 * @param {HTMLElement} button
 * @param {keyof typeof SHAPES} name
 */
export function nameButton(button, name) {
  const icon = document.createElementNS(SVG, "svg");
  icon.setAttribute("viewBox", "0 0 12 12");
  icon.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", SHAPES[name]);
  button.ariaLabel = button.title = name;
  button.replaceChildren(icon);
}
