// Keeps every section's tabs on one track, so that the text under a board speaks of that board.

import { selectTab } from "../ui/tabs.js";
import { all } from "./elements.js";
import { homeState } from "./state.js";

/** A section that has nothing for the chosen track shows its first, under that track's own tab. */
export function startTracks() {
  const lists = all(document, ".tabs").map((list) => all(list, "[role=tab][value]"));
  const usual = all(document, ".board")[0]?.dataset.track;

  for (const tab of lists.flat()) {
    tab.addEventListener("tab-select", () => {
      const { top } = tab.getBoundingClientRect();
      const track = tab.getAttribute("value") ?? "";
      homeState.push({ track: track === usual ? "" : track });
      // The sections above have changed height, which must not carry the tab from under the pointer.
      scrollBy({ top: tab.getBoundingClientRect().top - top, behavior: "instant" });
    });
  }
  homeState.watch(({ track }) => {
    for (const tabs of lists) {
      const chosen = tabs.find((tab) => tab.getAttribute("value") === track) ?? tabs[0];
      if (chosen) selectTab(chosen);
    }
  });
}
