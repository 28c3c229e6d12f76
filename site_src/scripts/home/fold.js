// What opens and closes: long lists, and <details>. Each has a `data-name`, which the state lists while it is open.

import { all } from "./elements.js";
import { homeState } from "./state.js";

// As in styles/home/board.css.
const ROWS_WHEN_FOLDED = 20;

/** @param {HTMLElement} part */
const isOpen = ({ dataset }) => homeState.read().open.includes(dataset.name ?? "");

/** @param {HTMLElement} part */
function toggle(part) {
  const name = part.dataset.name ?? "";
  const { open } = homeState.read();
  homeState.push({ open: isOpen(part) ? open.filter((other) => other !== name) : [...open, name] });
}

/** Brings a list and its button into line with the state, and the rows that the filters leave. @param {HTMLElement} fold */
export function refreshFold(fold) {
  const [button] = all(fold, ":scope > button");
  const count = all(fold, ":is(li, tbody tr):not([hidden])").length;
  const folded = fold.toggleAttribute("data-folded", !isOpen(fold));
  button.hidden = count <= ROWS_WHEN_FOLDED;
  button.textContent = folded ? `Show all ${count}` : "Show fewer";
  button.setAttribute("aria-expanded", String(!folded));
}

/** @param {HTMLElement} fold */
export function startFold(fold) {
  const [button] = all(fold, ":scope > button");
  button.addEventListener("click", () => {
    toggle(fold);
    if (!isOpen(fold)) button.scrollIntoView({ block: "nearest" });
  });
  homeState.watch(() => refreshFold(fold));
}

/** @param {HTMLElement} details */
export function startDisclosure(details) {
  // The browser opens it, on a click or to show what a search of the page found.
  details.addEventListener(
    "toggle",
    () => details.hasAttribute("open") === isOpen(details) || toggle(details),
  );
  homeState.watch(() => details.toggleAttribute("open", isOpen(details)));
}
