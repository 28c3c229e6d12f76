/** @param {ParentNode} parent @param {string} selector */
export const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** The position in its board of the model that an element stands for. @param {Element} element */
export const rowOf = (element) => Number(element.closest("[data-row]")?.getAttribute("data-row"));
