// Builds elements. Strings always become text, so names and prompts cannot carry markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An attribute that is false or nullish is left out; a function under `onclick` and the like is a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} [attributes]
 * @param {...(Child | Child[])} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value != null) made.setAttribute(name, String(value));
  }
  made.append(...nodes(children));
  return made;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children
    .flat()
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replaces an element's children. If one had focus, the new one with the same `data-key` takes it.
 * @param {HTMLElement} parent
 * @param {...(Child | Child[])} children
 */
export function refill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== parent && parent.contains(focused);
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const key = focused?.getAttribute("data-key");
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : focused;
  const target = heir instanceof HTMLElement && heir.isConnected ? heir : parent;
  if (target === parent) parent.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** Outlines on a 16 px square. */
const ICONS = {
  previous: "M10 3 5 8l5 5",
  next: "m6 3 5 5-5 5",
  open: "m4 6 4 4 4-4",
  close: "m4 4 8 8m0-8-8 8",
  add: "M8 3v10M3 8h10",
  swap: "M3 5.5h10L10.5 3M13 10.5H3L5.5 13",
  expand: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  detail: "M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10Zm3.6-1.4L14 14M5 7h4M7 5v4",
  ruler: "M1.8 10.8l9-9 3.4 3.4-9 9ZM5 7.6l1.4 1.4M7.6 5 9 6.4",
  tick: "m3 8.5 3.2 3L13 4.5",
  dash: "M4 8h8",
  play: "M5 3.5v9L12.5 8z",
  pause: "M5.5 3.5v9m5-9v9",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const holder = element("span", { class: "line-icon", "aria-hidden": "true" });
  holder.innerHTML = `<svg viewBox="0 0 16 16"><path d="${ICONS[name]}"/></svg>`;
  return holder;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const attributes = { type: "button", class: "button square", "aria-label": label, title: label };
  return element("button", { ...attributes, "data-key": label, onclick }, icon(name));
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export const textButton = (text, onclick) =>
  element("button", { type: "button", class: "button", onclick }, text);

/** Names of up to this many letters are left whole. */
const SHORT_NAME = 20;

/**
 * A name that loses its middle where there is no room, since long names tend to differ at the end.
 * @param {string} name
 * @param {number} [kept] The most letters that count as its end.
 */
export function withEndKept(name, kept = 10) {
  const letters = [...name];
  if (letters.length <= SHORT_NAME) return element("span", {}, name);
  const end = letters.slice(-kept).join("");
  // The end starts at a word, if one starts in its first half or just before it.
  const start = name.length - end.length;
  const words = [...name.matchAll(/(?<=[\s_/-])./g)].map(({ index }) => index);
  const cut =
    words.find((at) => at >= start && at <= start + end.length / 2) ??
    words.find((at) => at < start && at >= start - 3) ??
    start;
  return element(
    "span",
    { class: "two-ends" },
    element("span", {}, name.slice(0, cut)),
    element("span", {}, element("bdi", {}, name.slice(cut))),
  );
}

/** @param {string} text */
export const unseen = (text) => element("span", { class: "visually-hidden" }, text);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
