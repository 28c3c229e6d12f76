import { itemForKey } from "./keys.js";

/** @param {Element} tab */
const siblingsOf = (tab) => [...(tab.closest("[role=tablist]")?.querySelectorAll("[role=tab]") ?? [])];

/** @param {Element} tab */
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls") ?? "");

/** @param {Event} event */
const tabOf = ({ target }) => (target instanceof Element ? target.closest("[role=tab]") : null);

/**
 * Shows a tab as selected, with its panel if it has one. Fires no event.
 * @param {Element} chosen
 */
export function selectTab(chosen) {
  for (const tab of siblingsOf(chosen)) {
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.setAttribute("tabindex", tab === chosen ? "0" : "-1");
    panelOf(tab)?.toggleAttribute("hidden", panelOf(tab) !== panelOf(chosen));
  }
}

/** Runs every tab list on the page, present or future. A chosen tab fires `tab-select`. */
export function startTabs() {
  document.addEventListener("click", (event) => {
    const tab = tabOf(event);
    if (!tab) return;
    selectTab(tab);
    tab.dispatchEvent(new Event("tab-select"));
  });
  document.addEventListener("keydown", (event) => {
    const tab = tabOf(event);
    const next = tab && itemForKey(event, siblingsOf(tab), tab);
    if (next instanceof HTMLElement) {
      next.focus();
      next.click();
    }
  });
}
