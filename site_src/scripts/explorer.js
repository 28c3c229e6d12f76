// cases.html: shows the view that the address names.

import { caseView } from "./explorer/case-view.js";
import { BLANK, explorerState, writeState } from "./explorer/state.js";
import { refill } from "./shared/elements.js";
import { loadJson, loadModule, readSettings } from "./shared/files.js";
import { offerChoices, showState } from "./shared/frame.js";
import { hideTooltip } from "./ui/tooltip.js";

/** @type {import("./types/site-explorer-data.js").ExplorerSettings} */
const { tracks, originals } = readSettings();
const view = /** @type {HTMLElement} */ (document.getElementById("view"));

/** @type {Record<string, import("./explorer/state.js").View>} */
const VIEWS = {
  "": caseView(originals),
  "heat-map": async (...asked) => (await loadModule(import("./explorer/heat-map.js"))).heatMap(...asked),
  "head-to-head": async (...asked) =>
    (await loadModule(import("./explorer/head-to-head.js"))).headToHead(...asked),
};

let shown = "";

const go = (/** @type {Partial<typeof BLANK>} */ state) => explorerState.push({ ...BLANK, ...state });

showState(view, explorerState, async (asked, isStale) => {
  const listing = tracks.find(({ id }) => id === asked.track) ?? tracks[0];
  const name = listing.views.includes(asked.view) ? asked.view : "";
  /** @param {typeof asked} state */
  const offer = (state) =>
    offerChoices({ track: listing, view: name }, (choice) =>
      go({ ...choice, ...(choice.track === listing.id && { case: state.case, models: state.models }) }),
    );
  offer(asked);

  const track = await loadJson(listing.index);
  const { state, draw } = await VIEWS[name](track, { ...asked, track: listing.id, view: name }, go);
  if (isStale()) return;
  writeState(state);
  offer(state);
  hideTooltip();
  draw((content) => content.parentNode !== view && refill(view, content));

  // A link far down the page leads to the top of the case or view that it opens.
  const place = JSON.stringify([state.track, state.view, state.case]);
  if (shown && place !== shown && view.getBoundingClientRect().top < 0)
    scrollTo({ top: 0, behavior: "instant" });
  shown = place;
});
