// A result's renders at full size. Left and right step through them, and on into the next result;
// up and down change the result and keep the view, which is how two models are compared.

import { element, iconButton, refill } from "../shared/elements.js";
import { DownloadError } from "../shared/files.js";
import { removeModal, showModal } from "../shared/modal.js";
import { queryOf } from "../shared/page-state.js";
import { enlarged, retryNotice } from "./enlarged.js";
import { findPlace, nextPicture, nextResult } from "./places.js";
import { galleryState, LIGHTBOX_CLOSED } from "./state.js";

/** @import {Place} from "./places.js" */
/** @import {Selection} from "./selection.js" */

const SWIPE_PIXELS = 48;

/** @type {HTMLDialogElement | undefined} */
let dialog;
/** The lightbox's fields of the address, as it last drew them. */
let shown = "";

export function closeLightbox() {
  if (dialog) removeModal(dialog);
  dialog = undefined;
}

/**
 * Shows the picture that the address names.
 * @param {Selection} selection
 * @param {typeof LIGHTBOX_CLOSED} fields
 * @param {() => boolean} isStale
 */
export async function followLightbox(selection, { open, on, picture }, isStale) {
  if (dialog?.open && shown === queryOf({ open, on, picture })) return;
  closeLightbox();
  const place = await findPlace(selection, { open, on, picture });
  if (isStale()) return;
  if (place) dialog = openLightbox(selection, place);
  else galleryState.record(LIGHTBOX_CLOSED);
}

/** @param {Selection} selection @param {Place} place */
function openLightbox(selection, place) {
  const title = element("div", { id: "lightbox-title", "aria-live": "polite" });
  const frame = element("div", { class: "lightbox-picture" });
  const strip = element("div", { class: "lightbox-strip" });
  const facts = element("div", { class: "lightbox-facts" });
  const attributes = { class: "lightbox", "aria-labelledby": title.id };
  const box = showModal(attributes, () => galleryState.close(LIGHTBOX_CLOSED));

  function draw() {
    const { subject, caseId } = place.group.card(place.number);
    const fields = { open: subject, on: caseId, picture: place.picture ? String(place.picture + 1) : "" };
    shown = queryOf(fields);
    galleryState.record(fields);
    const parts = enlarged(selection.track, place, (picture) => move(() => ({ ...place, picture })));
    refill(title, parts.title);
    refill(frame, parts.picture);
    refill(strip, parts.choices);
    refill(facts, parts.facts);
  }

  // A step may wait for a file, and keys pressed meanwhile take their turn.
  let moving = Promise.resolve();
  /** @param {() => Place | Promise<Place>} step */
  function move(step) {
    moving = moving.then(async () => {
      try {
        place = await step();
        if (box.open) draw();
      } catch (error) {
        if (!(error instanceof DownloadError)) throw error;
        frame.querySelector(".notice")?.remove();
        frame.append(retryNotice("The next results did not download.", () => move(step)));
      }
    });
  }
  const stepPicture = (/** @type {number} */ by) => move(() => nextPicture(selection, place, by));

  const close = iconButton("close", "Close", () => box.close());
  box.append(
    element("div", { class: "lightbox-head" }, title, close),
    element(
      "div",
      { class: "lightbox-stage" },
      iconButton("previous", "Previous picture", () => stepPicture(-1)),
      frame,
      iconButton("next", "Next picture", () => stepPicture(1)),
    ),
    element("div", { class: "lightbox-foot" }, strip, facts),
  );
  box.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") stepPicture(by);
    else move(() => nextResult(selection, place, by, place.picture));
  });
  listenForSwipes(frame, stepPicture);
  // The second half of a double click on a card may land on the backdrop.
  box.addEventListener("click", (event) => event.target === box && event.detail < 2 && box.close());
  draw();
  close.focus();
  return box;
}

/** @param {HTMLElement} frame @param {(by: number) => void} onSwipe */
function listenForSwipes(frame, onSwipe) {
  let touchedAt = 0;
  frame.addEventListener("pointerdown", (event) => {
    touchedAt = event.clientX;
  });
  frame.addEventListener("pointerup", (event) => {
    const travel = touchedAt - event.clientX;
    if (event.pointerType === "touch" && Math.abs(travel) > SWIPE_PIXELS) onSwipe(Math.sign(travel));
  });
}
