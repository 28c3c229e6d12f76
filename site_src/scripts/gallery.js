// gallery/index.html: results by case or by model, and the comparison videos.

import { feed } from "./gallery/feed.js";
import { filters } from "./gallery/filters.js";
import { closeLightbox, followLightbox } from "./gallery/lightbox.js";
import { select } from "./gallery/selection.js";
import { galleryState, LIGHTBOX_CLOSED } from "./gallery/state.js";
import { refill } from "./shared/elements.js";
import { loadJson, loadModule, readSettings } from "./shared/files.js";
import { offerChoices, showState } from "./shared/frame.js";

/** @type {import("./types/site-shared.js").PageSettings} */
const { tracks } = readSettings();
const view = /** @type {HTMLElement} */ (document.getElementById("view"));

/** @type {{key: string, selection: import("./gallery/selection.js").Selection, cards: HTMLElement} | undefined} */
let drawn;

showState(view, galleryState, async (given, isStale) => {
  // 1. Settle the track and the view.
  const listing = tracks.find(({ id }) => id === given.track) ?? tracks[0];
  const by = listing.views.find((name) => name === given.by) ?? listing.views[0];
  const asked = { ...given, track: listing.id, by };
  galleryState.record(asked);
  offerChoices({ track: listing, view: by }, ({ track, view: next }) =>
    galleryState.push({ track, by: next, ...(track !== listing.id && { case: "" }) }),
  );

  // 2. Draw it, unless only the lightbox has changed: the cards behind that keep their place.
  const key = JSON.stringify({ ...asked, ...LIGHTBOX_CLOSED });
  if (!asked.open || key !== drawn?.key) closeLightbox();
  /** @type {import("./types/site-gallery-data.js").GalleryIndex} */
  const track = await loadJson(listing.index);
  if (by === "video") {
    const { videoPlayer } = await loadModule(import("./gallery/videos.js"));
    const onPick = (/** @type {string} */ id) => galleryState.record({ case: id });
    if (!isStale()) refill(view, videoPlayer(track, asked.case, onPick));
    return;
  }
  if (key !== drawn?.key || !drawn.cards.isConnected) {
    const selection = await select(track, asked);
    const cards = await feed(selection);
    if (isStale()) return;
    drawn = { key, selection, cards };
    refill(view, filters(selection), cards);
  }

  // 3. Open the lightbox over it.
  if (asked.open) await followLightbox(drawn.selection, asked, isStale);
});
