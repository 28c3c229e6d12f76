import { all, rowOf } from "./elements.js";

const names = new Intl.Collator("en", { numeric: true });

/**
 * Sorts on each cell's full-precision `data-value`. A missing figure is last either way; ties keep rank order.
 * @param {HTMLElement} table
 * @param {import("./board-data.js").Entry[]} entries
 */
export function startSorting(table, entries) {
  const headings = all(table, "th[data-first]");
  const [body] = all(table, "tbody");
  const ranked = all(body, "tr");

  /** @param {number} column @param {number} sign @returns {(one: HTMLElement, other: HTMLElement) => number} */
  function comparer(column, sign) {
    if (headings[column].matches(".name")) {
      return (one, other) => sign * names.compare(entries[rowOf(one)].label, entries[rowOf(other)].label);
    }
    const key = (/** @type {Element} */ row) => {
      const value = row.children[column].getAttribute("data-value");
      return value === null ? Number.MAX_VALUE : sign * Number(value);
    };
    return (one, other) => key(one) - key(other);
  }

  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const current = heading.getAttribute("aria-sort");
      const ascending = current ? current === "descending" : heading.dataset.first === "ascending";
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      body.append(...ranked.toSorted(comparer(column, ascending ? 1 : -1)));
    });
  });
}
