// cases.html: shows the view that the address names.

import { caseView } from "./explorer/case-view.js";
import { notices } from "./explorer/notices.js";
import { scrollKeeper } from "./explorer/scrolling.js";
import { BLANK, change, explorerState, holdRecords, OF_ONE_VIEW, recordNow } from "./explorer/state.js";
import { element, refill } from "./shared/elements.js";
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

const notice = element("div");
const keepPlace = scrollKeeper(view);
let isArrival = true;

showState(view, explorerState, async (named, isStale) => {
  holdRecords(true);
  const listing = tracks.find(({ id }) => id === named.track) ?? tracks[0];
  const asked = { ...named, view: listing.views.includes(named.view) ? named.view : "" };
  offerChoices({ track: listing, view: asked.view }, (choice) => {
    const { models, group, sort, order } = explorerState.read();
    // Another view keeps every choice. Another track keeps those that can mean the same there.
    const kept = choice.track === listing.id ? OF_ONE_VIEW : { ...BLANK, models, group, sort, order };
    change({ ...kept, ...choice });
  });

  const track = await loadJson(listing.index);
  const { settled, draw } = await VIEWS[asked.view](track, { ...asked, track: track.id }, isArrival);
  if (isStale()) return;
  isArrival = false;
  holdRecords(false);
  recordNow({ track: asked.track || track.id, view: asked.view, ...settled });
  hideTooltip();
  refill(notice, notices(track, explorerState.read()));
  draw((content) => content.parentNode !== view && refill(view, notice, content));
  keepPlace(JSON.stringify([track.id, asked.view, asked.view || explorerState.read().case]));
});
