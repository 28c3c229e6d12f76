// Settles which groups of cards an address stands for, and their order.

import { orderCases } from "../shared/case-order.js";
import { loadJson } from "../shared/files.js";

/** @import {GalleryGroup, GalleryIndex} from "../types/site-gallery-data.js" */

/**
 * @param {GalleryIndex} track
 * @param {import("./state.js").State} asked
 */
export async function select(track, asked) {
  const byModel = asked.by === "model";
  const models = track.models.slice(0, track.ranked);
  const sorter = models.find(({ id }) => id === asked.sort);
  /** @type {GalleryGroup | undefined} */
  const cells = sorter && (await loadJson(track.byModel[models.indexOf(sorter)].whole));
  const cases = orderCases(track, asked, cells);
  const only = byModel
    ? models.findIndex(({ id }) => id === asked.model)
    : track.cases.ids.indexOf(asked.case);
  return {
    track,
    asked,
    byModel,
    /** The ranked ones. */
    models,
    /** The model whose scores give the order, and its result on each case. */
    sorter,
    cells,
    /** Positions of the chosen group's cases, in order. */
    cases,
    /** The position of the one case or model that is shown; -1 if all are. */
    only,
    /** The position of each case, or model, that has a group of cards. */
    groups: only >= 0 ? [only] : byModel ? [...models.keys()] : cases,
  };
}

/** @typedef {Awaited<ReturnType<typeof select>>} Selection */
