// The gallery's content as a sequence of groups: one case with every model, or one model on every case.

import { REFERENCE_NAMES } from "../explorer/figures.js";
import { loadItem, loadJson, siteUrl } from "../explorer/files.js";
import { linkTo } from "../explorer/state.js";

/** @import {Group, Track} from "./shapes.js" */
/** @import {Media, Model} from "../explorer/shapes.js" */

/**
 * @typedef {object} Result
 * @property {Model | undefined} model Absent on a reference.
 * @property {string} subjectName
 * @property {string} caseName
 * @property {Media | null} media
 * @property {Group} group
 * @property {number} at Its position in the group's lists.
 * @property {string} href The case in the explorer.
 */

/**
 * @param {Track} track
 * @param {boolean} byModel
 * @param {number} position
 */
export async function loadGroup(track, byModel, position) {
  /** @type {Group} */
  let group = await (byModel
    ? loadJson(track.byModel[position].opening)
    : loadItem(track.byCase, track.blockCases, position));
  const references = group.references ?? [];

  /**
   * Results are made one at a time, as a group may hold thousands.
   * @param {number} number
   * @returns {Result}
   */
  function result(number) {
    const at = number - references.length;
    const casePosition = byModel ? at : position;
    const model = at < 0 ? undefined : track.models[byModel ? position : at];
    const media = model ? group.media[at] : references[number];
    const address = {
      track: track.id,
      case: track.cases.ids[casePosition],
      models: model && [model.id],
      runs: media?.run ? [media.run] : [],
    };
    return {
      model,
      subjectName: model?.label ?? REFERENCE_NAMES[references[number].subject],
      caseName: track.cases.names[casePosition],
      media,
      group,
      at,
      href: siteUrl(`cases.html${linkTo(address)}`),
    };
  }

  const loaded = {
    position,
    prompt: group.prompt ?? "",
    /** How many results are at hand. It reaches `total` after `loadRest`. */
    count: references.length + group.media.length,
    total: references.length + (byModel ? track.cases.ids.length : track.ranked),
    result,
    async loadRest() {
      group = await loadJson(track.byModel[position].whole);
      loaded.count = loaded.total;
    },
  };
  return loaded;
}

/** @typedef {Awaited<ReturnType<typeof loadGroup>>} LoadedGroup */
