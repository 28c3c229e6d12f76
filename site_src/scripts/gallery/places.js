// Finds the lightbox's way through the pictures of every group on the page, loading what it lacks.

import { loadGroup } from "./results.js";

/**
 * @import {Selection} from "./selection.js"
 * @typedef {object} Place
 * @property {import("./results.js").LoadedGroup} group
 * @property {number} number The result within it.
 * @property {number} picture
 */

/** @param {Pick<Place, "group" | "number">} place */
const picturesAt = ({ group, number }) => group.card(number).showing.stills;

/**
 * The place that an address names, if the page has pictures there.
 * @param {Selection} selection
 * @param {{open: string, on: string, picture: string}} fields
 * @returns {Promise<Place | undefined>}
 */
export async function findPlace(selection, { open, on, picture }) {
  const { track, byModel, models, groups } = selection;
  const [model, casePosition] = [models.findIndex(({ id }) => id === open), track.cases.ids.indexOf(on)];
  const position = byModel ? model : casePosition;
  if (!groups.includes(position)) return;
  const group = await loadGroup(selection, position);
  const number = group.numberOf(open, casePosition);
  if (number < 0) return;
  await group.reach(number);
  const count = picturesAt({ group, number }).length;
  const wanted = Number.parseInt(picture, 10) - 1;
  return count ? { group, number, picture: wanted > 0 && wanted < count ? wanted : 0 } : undefined;
}

/**
 * The next result with pictures, or the one before. After the page's last comes its first.
 * @param {Selection} selection
 * @param {Place} from
 * @param {number} by 1 or -1
 * @param {number} picture The one to show, or the result's last if it has fewer.
 * @returns {Promise<Place>}
 */
export async function nextResult(selection, { group, number }, by, picture) {
  const { groups } = selection;
  for (;;) {
    number += by;
    if (number < 0 || number >= group.total) {
      const position = groups[(groups.indexOf(group.position) + by + groups.length) % groups.length];
      if (position !== group.position) group = await loadGroup(selection, position);
      number = by > 0 ? 0 : group.total - 1;
    }
    await group.reach(number);
    const count = picturesAt({ group, number }).length;
    if (count) return { group, number, picture: Math.min(picture, count - 1) };
  }
}

/** The next picture of this result, or else of the next. @param {Selection} selection @param {Place} from @param {number} by */
export const nextPicture = (selection, from, by) =>
  picturesAt(from)[from.picture + by]
    ? { ...from, picture: from.picture + by }
    : nextResult(selection, from, by, by > 0 ? 0 : Number.POSITIVE_INFINITY);
