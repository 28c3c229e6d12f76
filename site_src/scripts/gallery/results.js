// The gallery's content as a sequence of groups: one case with every model, or one model on every case.

import { Showing } from "../artifacts/showing.js";
import { caseAddress } from "../shared/address.js";
import { resultText } from "../shared/figures.js";
import { loadItem, loadJson, siteUrl } from "../shared/files.js";
import { REFERENCE_NAMES } from "../shared/labels.js";
import { resultAt, statusesIn } from "../shared/results.js";

/** @import {CardMedia, GalleryGroup} from "../types/site-gallery-data.js" */
/** @import {ModelEntry} from "../types/site-shared.js" */

/**
 * @typedef {object} Card
 * @property {ModelEntry | undefined} model
 * @property {import("../shared/results.js").Result | undefined} result Both are absent on a reference.
 * @property {string} subject The model's id, or the reference's.
 * @property {string} subjectName
 * @property {string} caseId
 * @property {string} caseName
 * @property {Showing} showing
 * @property {string} runLabel Which of several runs is pictured, with its own score.
 * @property {string} meanLabel How many runs the result is of. Both are empty where there was one.
 * @property {string} href The case in the explorer.
 */

/**
 * Fetches the group at a position among the track's models, or among its cases.
 * @param {import("./selection.js").Selection} selection
 * @param {number} position
 */
export async function loadGroup({ track, asked, byModel, models, cases }, position) {
  const files = track.byModel[position];
  // A model's small first file serves only the cases as they are listed.
  const isAsListed = () => cases.every((at, number) => at === number);
  /** @type {GalleryGroup} */
  let group = await (byModel
    ? loadJson(isAsListed() ? files.opening : files.whole)
    : loadItem(track.byCase, track.blockCases, position));
  const { references } = group;

  /**
   * Cards are made one at a time, as a group may hold thousands.
   * @param {number} number
   * @returns {Card}
   */
  function card(number) {
    const at = byModel ? cases[number] : number - references.length;
    const casePosition = byModel ? at : position;
    const model = at < 0 ? undefined : models[byModel ? position : at];
    const media = model ? group.media[at] : references[number];
    const caseId = track.cases.ids[casePosition];
    const { group: caseGroup, sort, order } = asked;
    const whose = { models: model && [model.id], runs: media?.run ? [media.run] : [] };
    const address = { track: track.id, case: caseId, group: caseGroup, sort, order, ...whose };
    return {
      model,
      subject: model?.id ?? references[number].subject,
      subjectName: model?.label ?? REFERENCE_NAMES[references[number].subject],
      caseId,
      caseName: track.cases.names[casePosition],
      showing: new Showing(media ? [media] : []),
      result: model && resultAt(group, at),
      runLabel: runLabel(media),
      meanLabel: meanLabel(group.runCounts?.[at]),
      href: siteUrl(caseAddress(address)),
    };
  }

  return {
    position,
    prompt: group.prompt,
    total: byModel ? cases.length : references.length + models.length,
    card,
    /** Call it before `card`, as that card's file may be yet to come. @param {number} number */
    async reach(number) {
      if (byModel && cases[number] >= group.media.length) group = await loadJson(files.whole);
    },
    /** The number of a subject's card on a case, or -1. */
    numberOf: (/** @type {string} */ subject, /** @type {number} */ casePosition) =>
      byModel
        ? cases.indexOf(casePosition)
        : [...references.map((media) => media.subject), ...models.map(({ id }) => id)].indexOf(subject),
  };
}

/** @typedef {Awaited<ReturnType<typeof loadGroup>>} LoadedGroup */

/** @param {CardMedia | null} media */
function runLabel(media) {
  if (!media?.pictured) return "";
  const { score, status } = media.pictured;
  return `Run ${media.run}: ${resultText({ score, status: statusesIn(status)[0] })}`;
}

const meanLabel = (count = 0) => (count > 1 ? `mean of ${count} runs` : count ? "the only scored run" : "");
