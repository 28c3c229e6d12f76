// A button that opens a searchable list. Only the rows in view exist, so 10,000 options cost no more than 10.

import { element, icon, withEndKept } from "./elements.js";
import { searchFor } from "./search.js";
import { positionsInView } from "./windowing.js";

const MARGIN = 12;
const ROW_HEIGHT = 44;
const LIST_HEIGHT = 8.5 * ROW_HEIGHT;

/**
 * @typedef {object} Option
 * @property {string} id
 * @property {string} label
 * @property {string} [note] Shown after the label, and searched with it.
 * @property {string} [figure] Shown last.
 * @property {() => Node} [picture]
 */

let pickerCount = 0;

/**
 * @param {object} settings
 * @param {string} settings.name What is picked, such as "Case".
 * @param {import("./elements.js").Child[]} settings.face The button's content.
 * @param {() => Option[]} settings.options
 * @param {string} [settings.chosen]
 * @param {(id: string) => void} settings.onPick
 */
export function picker({ name, face, options, chosen, onPick }) {
  const attributes = {
    type: "button",
    class: "button",
    "aria-haspopup": "listbox",
    "aria-expanded": "false",
  };
  const button = element("button", { ...attributes, "data-key": name }, face, icon("open"));
  const holder = element("div", { class: "picker" }, button);
  /** @type {HTMLElement | null} */
  let menu = null;

  function close() {
    const closing = menu;
    menu = null;
    button.ariaExpanded = "false";
    closing?.remove();
  }

  /** @param {string} [id] */
  function finish(id) {
    button.focus();
    close();
    if (id !== undefined) onPick(id);
  }

  // Safari does not focus a pressed button, so without this the menu would close and open again.
  button.addEventListener("mousedown", (event) => menu && event.preventDefault());
  button.addEventListener("click", () => {
    if (menu) return finish();
    menu = openMenu(holder, name, options(), chosen, finish);
    button.ariaExpanded = "true";
  });
  holder.addEventListener("focusout", (event) => {
    if (!holder.contains(/** @type {Node | null} */ (event.relatedTarget))) close();
  });
  return holder;
}

/**
 * @param {HTMLElement} holder
 * @param {string} name
 * @param {Option[]} options
 * @param {string | undefined} chosen
 * @param {(id?: string) => void} finish
 */
function openMenu(holder, name, options, chosen, finish) {
  const id = `picker-${++pickerCount}`;
  let matches = options;
  let active = 0;
  let drawn = "";
  const search = element("input", {
    type: "text",
    role: "combobox",
    placeholder: "Search",
    autocomplete: "off",
    "aria-label": `Search: ${name}`,
    "aria-expanded": "true",
    "aria-autocomplete": "list",
    "aria-controls": id,
  });
  const rows = element("div");
  const list = element("div", { id, role: "listbox", "aria-label": name, tabindex: -1 }, rows);
  list.style.maxHeight = `${LIST_HEIGHT}px`;
  const nothing = element("p", { role: "status" });
  const menu = element("div", { class: "picker-menu" }, search, list, nothing);

  /** @param {number} at */
  function row(at) {
    const option = matches[at];
    const attributes = {
      id: `${id}-${at}`,
      title: option.label,
      role: "option",
      class: option.id === chosen && "chosen",
      style: `top: ${at * ROW_HEIGHT}px; height: ${ROW_HEIGHT}px`,
      "aria-selected": String(at === active),
      "aria-posinset": at + 1,
      "aria-setsize": matches.length,
      onclick: () => finish(option.id),
    };
    const note = option.note && element("small", {}, option.note);
    const figure = option.figure && element("b", {}, option.figure);
    return element("div", attributes, option.picture?.(), withEndKept(option.label), note, figure);
  }

  function draw() {
    const positions = positionsInView(list.scrollTop, LIST_HEIGHT, ROW_HEIGHT, matches.length);
    const wanted = `${positions[0]} ${active} ${search.value}`;
    if (wanted === drawn) return;
    drawn = wanted;
    rows.replaceChildren(...positions.map(row));
    search.setAttribute("aria-activedescendant", positions.includes(active) ? `${id}-${active}` : "");
  }

  /** @param {number} at */
  function activate(at) {
    active = Math.max(0, Math.min(matches.length - 1, at));
    rows.style.height = `${matches.length * ROW_HEIGHT}px`;
    list.scrollTop = (active + 0.5) * ROW_HEIGHT - LIST_HEIGHT / 2;
    draw();
  }

  search.addEventListener("input", () => {
    const isFound = searchFor(search.value);
    matches = options.filter((option) => isFound(`${option.label} ${option.id} ${option.note ?? ""}`));
    nothing.textContent = matches.length ? "" : "Nothing matches.";
    list.hidden = !matches.length;
    search.ariaExpanded = String(!list.hidden);
    activate(0);
  });
  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (step) activate(active + step);
    else if (event.key === "Enter" && matches.length) finish(matches[active].id);
    else if (event.key === "Escape") finish();
    else return;
    event.preventDefault();
  });
  list.addEventListener("scroll", draw);
  list.addEventListener("mousedown", (event) => event.preventDefault());

  holder.append(menu);
  // A menu that would leave the screen hangs from its button's right edge, as far as there is room.
  if (menu.getBoundingClientRect().right > document.documentElement.clientWidth - MARGIN) {
    const { left, width } = holder.getBoundingClientRect();
    menu.style.left = `${Math.max(width - menu.offsetWidth, MARGIN - left)}px`;
  }
  activate(options.findIndex((option) => option.id === chosen));
  search.focus();
  return menu;
}
