// Settles which case and which models an address stands for.

import { orderCases } from "../shared/case-order.js";
import { loadJson } from "../shared/files.js";
import { bestFirst } from "../shared/results.js";
import { MOST_MODELS } from "./state.js";

/** @import {CaseEntry, ExplorerIndex, ModelRecord} from "../types/site-explorer-data.js" */
/** @import {State} from "./state.js" */

/**
 * The positions of the named models that the track has.
 * @param {ExplorerIndex} track
 * @param {string[]} ids
 */
export function knownModels(track, ids) {
  const positions = [...new Set(ids)].map((id) => track.models.findIndex((model) => model.id === id));
  return positions.filter((at) => at >= 0).slice(0, MOST_MODELS);
}

/**
 * The scores of the model that orders the cases, if the track has it.
 * @param {ExplorerIndex} track
 * @param {string} id
 * @returns {Promise<ModelRecord> | undefined}
 */
export function loadRecord(track, id) {
  const [at] = knownModels(track, [id]);
  return at === undefined ? undefined : loadJson(track.records[at]);
}

/**
 * The case that an address stands for, and the sequence that Previous and Next go through.
 * @param {ExplorerIndex} track
 * @param {State} asked
 * @param {boolean} isArrival Whether the reader has just come to the page.
 */
export async function chooseCase(track, asked, isArrival) {
  const { ids, groups, thumbnails } = track.cases;
  const named = ids.indexOf(asked.case);
  // 1. A link to one model, such as a score on the leaderboard, goes through its cases from the worst.
  const isAboutAModel = isArrival && !asked.case && !asked.sort && asked.models.length === 1;
  const ordering = { group: asked.group, sort: asked.sort, order: asked.order };
  if (isAboutAModel && knownModels(track, asked.models).length) {
    Object.assign(ordering, { sort: asked.models[0], order: "worst" });
  }
  // 2. A named case counts for more than a group that it is not in.
  const isInGroup = (/** @type {string[]} */ names) => names.includes(asked.group);
  if (named >= 0 && !isInGroup(groups[named]) && groups.some(isInGroup)) ordering.group = "";
  const record = await loadRecord(track, ordering.sort);
  const sequence = orderCases(track, ordering, record);

  // 3. A chosen order starts at its start. Otherwise, start where there is something to see.
  const [first] = knownModels(track, asked.models).map((at) => track.models[at].id);
  const pictured = new Set(named < 0 && first ? (await loadRecord(track, first))?.pictured : []);
  const likely = [
    pictured.has(track.firstCase) && !record ? track.firstCase : undefined,
    sequence.find((at) => pictured.has(at)),
    ...(record ? [] : [track.firstCase, sequence.find((at) => thumbnails[at])]),
  ].find((at) => at !== undefined && sequence.includes(at));
  const position = named >= 0 ? named : record && asked.sort ? sequence[0] : (likely ?? sequence[0]);
  return { position, sequence, ordering, record };
}

/**
 * The models that an address should name once this one joins them, as the first if it is new.
 * @param {string[]} models
 * @param {string} id
 */
export const withModel = (models, id) =>
  models.includes(id) ? models : [id, ...models].slice(0, MOST_MODELS);

/**
 * With none named: the best on this case, a middling one and, if there is room, the worst.
 * Ranked models with something to see are preferred.
 * @param {ExplorerIndex} track
 * @param {CaseEntry} entry
 * @param {State} asked
 * @param {number} referenceCount
 */
export function chooseModels(track, entry, asked, referenceCount) {
  const named = knownModels(track, asked.models.length ? asked.models : [asked.sort]);
  if (named.length) return named;
  const withMedia = new Set(entry.media.map((media) => media.subject));
  const ordered = bestFirst(entry, track.lowerIsBetter);
  const ranked = ordered.filter((at) => at < track.ranked);
  const isVisible = (/** @type {number} */ at) => withMedia.has(track.models[at].id);
  const pool =
    [ranked.filter(isVisible), ordered.filter(isVisible), ranked].find((some) => some.length) ?? ordered;
  const places = referenceCount ? [0, 0.5] : [0, 0.5, 1];
  return [...new Set(places.map((share) => pool[Math.ceil(share * (pool.length - 1))]))];
}

/**
 * What belongs to one run of a subject, or else to the subject whatever the run.
 * @template {{subject: string, run: string}} Item
 * @param {Item[]} items
 * @param {string} subject
 * @param {string | undefined} run Undefined where there is no choice of runs.
 */
export function forRun(items, subject, run) {
  const own = items.filter((item) => item.subject === subject);
  return run === undefined ? own : [run, ""].flatMap((id) => own.filter((item) => item.run === id));
}
