import { element } from "./elements.js";

/**
 * A row of buttons of which one is pressed.
 * @param {string} name
 * @param {{id: string, label: string}[]} options
 * @param {string} chosen
 * @param {(id: string) => void} onPick
 */
export function segmented(name, options, chosen, onPick) {
  const buttons = options.map(({ id, label }) => {
    const state = { "aria-pressed": String(id === chosen), "data-key": `${name} ${id}` };
    return element("button", { type: "button", ...state, onclick: () => onPick(id) }, label);
  });
  return element("div", { class: "segmented", role: "group", "aria-label": name }, buttons);
}
