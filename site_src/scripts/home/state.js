// All that a reader has chosen on the home page. Controls only change it, and each part draws itself from it.

import { pageState } from "../shared/page-state.js";

/**
 * Each key is also the address's, and an empty value is the default. A choice outlasts a change of track,
 * and a board passes over one that it does not offer.
 * @typedef {object} View
 * @property {string} track For every section that has tabs.
 * @property {string} rank The column that orders the rows.
 * @property {string} order "reversed" puts the worst first.
 * @property {string[]} hide Columns that the table shows at first.
 * @property {string[]} show Columns that it does not.
 * @property {string[]} chart The option on each of the trade-off chart's switches.
 * @property {string} find
 * @property {string} provider
 * @property {string} weights "open" leaves only open models.
 * @property {string[]} open The names of the long lists and folded parts that are open.
 * @property {string[]} scene The scene chosen on a card, after the card's number: "1.input".
 * @property {string} rows The place of the first row of the win rates, where they show a block at a time.
 * @property {string} columns And of their first column.
 * @property {string} video In the comparison player: a case, and its video's name if it has one.
 */

/** @type {View} */
const BLANK = {
  track: "",
  rank: "",
  order: "",
  hide: [],
  show: [],
  chart: [],
  find: "",
  provider: "",
  weights: "",
  open: [],
  scene: [],
  rows: "",
  columns: "",
  video: "",
};

export const homeState = pageState("", BLANK);
