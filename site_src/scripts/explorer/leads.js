// The cases in which one of two models leads the other most.

import { element, refill, textButton, unseen } from "../shared/elements.js";
import { statusTag } from "../shared/figures.js";
import { scoreAt } from "../shared/results.js";
import { beyond, fittedSpan, place } from "./scales.js";
import { explorerState, linkTo, MOST_MODELS, OF_ONE_CASE, recordNow } from "./state.js";

/** @import {ExplorerIndex, ModelRecord} from "../types/site-explorer-data.js" */

const FIRST_ROWS = 8;
const MORE_ROWS = 40;
const SIDES = ["first", "second"];

/**
 * @param {ExplorerIndex} track
 * @param {number[]} pair
 * @param {ModelRecord[]} records
 * @param {number} side Whose wins to list.
 * @param {import("./state.js").State} state
 */
export function largestLeads(track, pair, records, side, state) {
  const models = pair.map((at) => track.models[at]);
  const scored = track.cases.ids.map((_, at) => records.map((record) => scoreAt(record, at)));
  const gaps = scored.map((both) => {
    const [own, other] = [both[side].value, both[1 - side].value];
    return own === null || other === null ? 0 : (own - other) * (track.lowerIsBetter ? -1 : 1);
  });
  const cases = [...gaps.keys()].filter((at) => gaps[at] > 0).sort((a, b) => gaps[b] - gaps[a]);

  const span = fittedSpan(
    track,
    scored.flat().flatMap(({ value }) => value ?? []),
  );

  /** @param {number} at */
  function row(at) {
    const values = scored[at].map(({ value }) => value ?? 0);
    const ends = `--from: ${place(Math.min(...values), span)}; --to: ${place(Math.max(...values), span)}`;
    const dots = values.map((value, who) =>
      element("i", {
        class: SIDES[who],
        style: `left: ${place(value, span)}`,
        "data-beyond": beyond(value, span),
      }),
    );
    const scores = scored[at].map(({ score, status }, who) =>
      element(
        who === side ? "b" : "span",
        { class: SIDES[who] },
        unseen(` ${models[who].label} `),
        score,
        status.word && " ",
        statusTag(status),
      ),
    );
    const both = models.map(({ id }) => id);
    const href = linkTo({
      ...state,
      ...OF_ONE_CASE,
      view: "",
      rows: [],
      case: track.cases.ids[at],
      models: [...new Set([...both, ...state.models])].slice(0, MOST_MODELS),
    });
    const name = element("span", { title: track.cases.names[at] }, track.cases.names[at]);
    const dumbbell = element("span", { class: "dumbbell", style: ends, "aria-hidden": "true" }, dots);
    return element("li", {}, element("a", { href }, name, dumbbell, scores));
  }

  const list = element(
    "ol",
    {},
    cases.slice(0, Math.max(FIRST_ROWS, Number(state.rows[side]) || 0)).map(row),
  );
  const rest = element("div");
  function offerMore() {
    const left = cases.length - list.children.length;
    refill(rest, left > 0 && textButton(`Show ${Math.min(left, MORE_ROWS)} more`, showMore));
  }
  function showMore() {
    const rows = cases.slice(list.children.length, list.children.length + MORE_ROWS).map(row);
    list.append(...rows);
    const [first = "", second = ""] = explorerState.read().rows;
    recordNow({ rows: [first, second].with(side, String(list.children.length)) });
    rows[0].querySelector("a")?.focus();
    offerMore();
  }
  offerMore();
  const heading = element(
    "h3",
    {},
    element("i", { class: `swatch ${SIDES[side]}` }),
    `Where ${models[side].label} leads most`,
  );
  return element(
    "section",
    {},
    heading,
    cases.length ? [list, rest] : element("p", { class: "muted" }, "It leads on no case."),
  );
}
