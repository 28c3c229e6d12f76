// The text, provider and open-weights filters. They act on the rows here; charts.js follows the rows.

import { element } from "../shared/elements.js";
import { searchFor } from "../shared/search.js";
import { all, rowOf } from "./elements.js";
import { homeState } from "./state.js";

/** @import { UnrankedData } from "../types/site-home-board-data.js" */

/**
 * @param {HTMLElement} board
 * @param {import("./board-data.js").ShownBoard} data
 * @returns {import("./steering.js").Part}
 */
export function startFilters(board, { entries, ids, unranked }) {
  const [text, provider, open] = ["text", "provider", "open"].map(
    (name) => /** @type {HTMLInputElement | null} */ (board.querySelector(`.filters [name=${name}]`)),
  );

  /** @param {{label: string, provider: string, open: boolean}} model @param {string} id */
  function passes(model, id) {
    return (
      searchFor(text?.value ?? "")(`${model.label} ${model.provider} ${id}`) &&
      (!provider?.value || model.provider === provider.value) &&
      (!open?.checked || model.open)
    );
  }

  /** @param {import("./state.js").View} view */
  function show(view) {
    // The fields decide, so that an old address cannot set a filter that the reader has no way to see.
    if (text && text.value !== view.find) text.value = view.find;
    if (provider) provider.value = view.provider;
    // A menu refuses a value that it does not offer, and then shows no option at all.
    if (provider && !provider.value) provider.value = "";
    if (open) open.checked = view.weights === "open";

    const shown = entries.map((entry, at) => passes(entry, ids[at]));
    const count = shown.filter(Boolean).length;
    const isFiltered = Boolean(text?.value.trim() || provider?.value || open?.checked);
    const found = isFiltered ? unranked.filter((model) => passes(model, model.id)) : [];
    for (const row of all(board, "tr[data-row]")) row.hidden = !shown[rowOf(row)];
    const counts = [
      isFiltered && `${count} of ${shown.length}`,
      found.length && `${found.length} not ranked`,
    ];
    board.querySelector(".filter-count")?.replaceChildren(counts.filter(Boolean).join(", "));
    board.querySelector(".no-match")?.toggleAttribute("hidden", count > 0);
    board.querySelector(".no-match span span")?.replaceChildren(found.length ? "ranked " : "");
    board.querySelector(".unranked-found")?.toggleAttribute("hidden", !found.length);
    board.querySelector(".unranked-found ul")?.replaceChildren(...reasons(found));
  }

  /** @param {Element} target */
  function press(target) {
    if (!target.closest(".no-match button")) return;
    homeState.push({ find: "", provider: "", weights: "" });
    text?.focus();
  }

  return { show, press };
}

/** One line for each reason, since many models may share "no results". @param {UnrankedData[]} models */
function reasons(models) {
  return [...new Set(models.map(({ reason }) => reason))].map((reason) => {
    const labels = models.filter((model) => model.reason === reason).map(({ label }) => label);
    return element("li", {}, element("b", {}, labels.join(", ")), `: ${reason}`);
  });
}
