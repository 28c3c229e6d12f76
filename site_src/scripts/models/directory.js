// The list of models that the build wrote into the page.

import { counted } from "../shared/elements.js";
import { searchFor } from "../shared/search.js";

const directory = /** @type {HTMLElement} */ (document.getElementById("directory"));

/** In the order of the data files. */
export const entries = [...directory.querySelectorAll("li[data-id]")].map((item) => ({
  item: /** @type {HTMLElement} */ (item),
  id: item.getAttribute("data-id") ?? "",
  method: item.getAttribute("data-method"),
  label: item.querySelector("b")?.textContent ?? "",
  byline: item.querySelector("small")?.textContent ?? "",
}));

/** @typedef {(typeof entries)[number]} Entry */

/**
 * Wires the search field.
 * @param {(search: string) => void} onSearch
 * @returns {(search: string, message: string) => void} Filters the list, and puts a message above it.
 */
export function startDirectory(onSearch) {
  const status = /** @type {HTMLElement} */ (directory.querySelector("[role=status]"));
  const field = /** @type {HTMLInputElement} */ (directory.querySelector("input"));
  field.addEventListener("input", () => onSearch(field.value));
  return (search, message) => {
    if (field.value !== search) field.value = search;
    // A short list has no field, but a reader must be able to clear a search that a link brought.
    if (search) field.hidden = false;
    const isFound = searchFor(search);
    for (const { item, id, label, byline } of entries) {
      item.hidden = !isFound(`${label} ${byline} ${id}`);
    }
    status.textContent = search.trim()
      ? counted(entries.filter(({ item }) => !item.hidden).length, "model")
      : message;
  };
}
