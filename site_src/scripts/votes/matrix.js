// A table of win rates. Of a large matrix it shows one block, which an overview and two lists choose.

import { homeState } from "../home/state.js";
import { modelAddress } from "../shared/address.js";
import { counted, element, refill, unseen } from "../shared/elements.js";
import { loadJson } from "../shared/files.js";
import { attachTooltip } from "../ui/tooltip.js";
import { colourKey, overview } from "./overview.js";
import { hasMet, shadeText } from "./shades.js";

/** @import {Opponent, PairRecords, WinRates} from "../types/site-win-rates.js" */

/**
 * @param {WinRates} rates
 * @param {string} name The track's.
 */
export function winRates(rates, name) {
  const { models, blockSize } = rates;
  const percent = Uint8Array.from(atob(rates.percent), (letter) => letter.charCodeAt(0));
  const blocks = rates.records.map((_, block) =>
    [...models.keys()].slice(block * blockSize, (block + 1) * blockSize),
  );
  const holder = element("div", {
    class: "table-scroll",
    tabindex: 0,
    role: "group",
    "aria-label": `${name} win rates`,
  });
  /** The address names a block by its first place. @param {number} model */
  const blockName = (model) => (model < blockSize ? "" : String(model - (model % blockSize) + 1));
  /** @param {string} named */
  const blockAt = (named) =>
    Math.max(
      0,
      blocks.findIndex(([first]) => blockName(first) === named),
    );
  const rowList = blockList(blocks, (first) => homeState.push({ rows: blockName(first) }));
  const columnList = blockList(blocks, (first) => homeState.push({ columns: blockName(first) }));
  const { picture, mark } = overview(percent, models.length, (row, column) =>
    homeState.push({ rows: blockName(row), columns: blockName(column) }),
  );

  /** @type {Map<number, PairRecords>} */
  const records = new Map();
  let drawn = "";
  homeState.watch((view) => {
    const [block, across] = [view.rows, view.columns].map(blockAt);
    if (drawn === `${block} ${across}`) return;
    drawn = `${block} ${across}`;
    [rowList.selectedIndex, columnList.selectedIndex] = [block, across];
    const [rows, columns] = [blocks[block], blocks[across]];
    refill(holder, table(models, percent, rows, columns));
    mark(rows, columns);
    // Without them, a tooltip still has the rate.
    loadJson(rates.records[block]).then(
      (loaded) => records.set(block, loaded),
      () => {},
    );
  });

  attachTooltip(holder, "td[data-pair]", (cell) => {
    const [row, column] = (cell.getAttribute("data-pair") ?? "").split(" ").map(Number);
    const own = records.get(Math.floor(row / blockSize));
    const counts = own ? [own.wins, own.ties, own.losses].map((each) => each[row % blockSize][column]) : [];
    return {
      title: models[row].label,
      subtitle: `against ${models[column].label}`,
      facts: [
        ["Win rate", `${cell.textContent}%`],
        ...counts.map((count, at) => [["Won", "Tied", "Lost"][at], counted(count, "vote")]),
      ],
    };
  });

  const isWhole = blocks.length === 1;
  const lists = [element("label", {}, "Rows", rowList), element("label", {}, "Columns", columnList)];
  const guide = element("div", { class: "win-guide" }, !isWhole && [picture, ...lists], colourKey());
  return element("div", { class: isWhole ? "win-matrix whole" : "win-matrix" }, guide, holder);
}

/**
 * @param {number[][]} blocks
 * @param {(first: number) => void} onPick Gets the position of the block's first model.
 */
function blockList(blocks, onPick) {
  const options = blocks.map((block) =>
    element("option", {}, `${block[0] + 1} to ${block[0] + block.length}`),
  );
  const list = element("select", { class: "field" }, options);
  list.addEventListener("change", () => onPick(blocks[list.selectedIndex][0]));
  return list;
}

/**
 * @param {Opponent[]} models
 * @param {Uint8Array} percent
 * @param {number[]} rows Positions in `models`, as `columns` are.
 * @param {number[]} columns
 */
function table(models, percent, rows, columns) {
  /** @type {(model: number, scope: string) => HTMLElement} */
  const heading = (model, scope) => {
    const { id, label, rank } = models[model];
    const name =
      scope === "row" ? element("a", { href: modelAddress(id) }, label) : element("span", {}, label);
    return element(
      "th",
      { scope, title: label },
      element("div", {}, element("small", {}, rank ?? "–"), name),
    );
  };
  /** @type {(row: number, column: number) => HTMLElement} */
  const cell = (row, column) => {
    const rate = percent[row * models.length + column];
    if (row === column) return element("td", { class: "itself" });
    if (!hasMet(rate)) return element("td", {}, unseen("never met"));
    return element("td", { "data-pair": `${row} ${column}`, style: `background: ${shadeText(rate)}` }, rate);
  };
  const top = columns.map((column) => heading(column, "col"));
  const body = rows.map((row) =>
    element("tr", {}, heading(row, "row"), ...columns.map((column) => cell(row, column))),
  );
  const head = element("thead", {}, element("tr", {}, element("td"), top));
  return element("table", {}, head, element("tbody", {}, body));
}
