// Which cases a page goes through, and in what order. The explorer and the gallery share these fields.

/** @import {CaseList, ScoreCells} from "../types/site-shared.js" */

/**
 * @typedef {object} Ordering
 * @property {string} group Only the cases in this group; "" for all.
 * @property {string} sort The id of the model whose scores give the order; "" for the page's usual order.
 * @property {string} order "worst" puts that model's worst case first; "" its best.
 */

/**
 * How many cases each group has, in the order that the groups first appear.
 * @param {CaseList} cases
 */
export function groupSizes({ groups }) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const name of groups.flatMap((names) => [...new Set(names)]))
    sizes.set(name, (sizes.get(name) ?? 0) + 1);
  return sizes;
}

/**
 * The positions of the chosen group's cases, in order. A group that the track lacks stands for all cases.
 * Cases with no score come last in both directions, and equal scores keep the usual order.
 * @param {{cases: CaseList, lowerIsBetter: boolean}} track
 * @param {Pick<Ordering, "group" | "order">} ordering
 * @param {Pick<ScoreCells, "values">} [cells] The sorting model's result on each case.
 * @param {number[]} usual Every position, in the order to use where no model sorts them.
 */
export function orderCases({ cases, lowerIsBetter }, { group, order }, cells, usual = [...cases.ids.keys()]) {
  const members = usual.filter((at) => cases.groups[at].includes(group));
  const positions = members.length ? members : usual;
  if (!cells) return positions;
  const sign = lowerIsBetter === (order === "worst") ? -1 : 1;
  const key = cells.values.map((value) => (value === null ? Number.MAX_VALUE : sign * value));
  return positions.toSorted((a, b) => key[a] - key[b]);
}
