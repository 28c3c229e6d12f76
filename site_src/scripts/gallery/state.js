// What the gallery shows, as it stands in the address.

import { pageState } from "../shared/page-state.js";

/** The lightbox's fields: whose result is open, on which case, and the picture's number from 1. */
export const LIGHTBOX_CLOSED = { open: "", on: "", picture: "" };

const BLANK = { track: "", by: "", case: "", model: "", group: "", sort: "", order: "", ...LIGHTBOX_CLOSED };

/** @typedef {typeof BLANK} State */

export const galleryState = pageState("gallery", BLANK);
