// Two models case by case: the tally, the cases where they differ most, and the first against all others.

import { counted, element, iconButton, unseen } from "../shared/elements.js";
import { modelName, modelOption, provenanceTag } from "../shared/figures.js";
import { loadJson } from "../shared/files.js";
import { picker } from "../shared/picker.js";
import { duelAt } from "../shared/results.js";
import { largestLeads } from "./leads.js";
import { knownModels } from "./selection.js";
import { change, linkTo } from "./state.js";

/** @import {Duel} from "../shared/results.js" */
/** @import {ExplorerIndex, ModelRecord} from "../types/site-explorer-data.js" */
/** @import {ModelEntry} from "../types/site-shared.js" */

const VERDICTS = { better: "Surely better", worse: "Surely worse", unsure: "Too close to call" };

/** @type {import("./state.js").View} */
export async function headToHead(track, asked) {
  const named = knownModels(track, asked.models).filter((at) => at < track.ranked);
  const pair = [...new Set([...named, 0, 1])].slice(0, 2);
  /** @type {ModelRecord[]} */
  const records = await Promise.all(pair.map((at) => loadJson(track.records[at])));
  const [first, second] = pair.map((at) => track.models[at]);
  const ids = [first.id, second.id];
  const swapped = ids.toReversed();
  // Any further models wait in the address for the other views.
  const waiting = named.slice(2).map((at) => track.models[at].id);
  const withPair = (/** @type {string[]} */ two) => ({
    models: [...new Set([...two, ...waiting])],
    runs: [],
    rows: [],
  });

  /** @param {number} side */
  function chooser(side) {
    const model = track.models[pair[side]];
    const name = side ? "Second model" : "First model";
    return picker({
      name,
      face: [unseen(`${name}: `), modelName(model)],
      options: () => track.models.slice(0, track.ranked).map(modelOption),
      chosen: model.id,
      onPick: (id) => change(withPair(id === ids[1 - side] ? swapped : ids.with(side, id))),
    });
  }

  const duel = duelAt(records[0], pair[1]);
  const { wins, ties, losses } = duel;
  /** @type {(kind: string, count: number, words: string) => HTMLElement} */
  const count = (kind, number, words) =>
    element(
      "p",
      { class: kind },
      element("b", {}, number.toLocaleString("en")),
      element("span", {}, ` ${words}`),
    );
  const summary = element(
    "div",
    { class: "duel" },
    element(
      "div",
      { class: "duel-models" },
      chooser(0),
      iconButton("swap", "Swap the models", () => change(withPair(swapped))),
      chooser(1),
    ),
    element(
      "div",
      { class: "duel-counts" },
      count("first", wins, wins === 1 ? "win" : "wins"),
      count("tied", ties, ties === 1 ? "tie" : "ties"),
      count("second", losses, losses === 1 ? "loss" : "losses"),
    ),
    tallyBar(duel),
    element(
      "p",
      { class: "muted" },
      `${first.label} against ${second.label} on ${counted(wins + ties + losses, "case")}. Over the whole track they score ${markedScore(first)} and ${markedScore(second)}${track.lowerIsBetter ? "; lower is better" : ""}.`,
    ),
    verdictLine(duel, first, second),
  );
  const leads = element(
    "div",
    { class: "leads" },
    [0, 1].map((side) => largestLeads(track, pair, records, side, asked)),
  );
  const heading = element("h2", { class: "visually-hidden" }, "Head to head");
  const content = element(
    "div",
    { class: "head-to-head" },
    heading,
    summary,
    leads,
    track.ranked > 2 &&
      opponents(track, pair, records[0], (id) => linkTo({ ...asked, ...withPair([first.id, id]) })),
  );
  return { settled: asked.models.length ? {} : { models: ids }, draw: (mount) => mount(content) };
}

/** @param {ModelEntry} model */
const markedScore = ({ score, provenance }) => (provenance ? `${score} (${provenance})` : score);

/**
 * @param {Duel} duel
 * @param {ModelEntry} first
 * @param {ModelEntry} second
 */
function verdictLine({ verdict }, first, second) {
  if (!verdict) return element("p", { class: "muted" }, "The verdict is withheld to protect private cases.");
  const [better, worse] = verdict === "better" ? [first, second] : [second, first];
  return element(
    "p",
    { class: "duel-verdict" },
    element(
      "b",
      {},
      verdict === "unsure" ? `${VERDICTS.unsure}.` : `${better.label} is surely better than ${worse.label}.`,
    ),
    element("span", { class: "muted" }, " By the paired test behind the rank ranges, on the whole track."),
  );
}

/** @param {Duel} duel */
function tallyBar({ wins, ties, losses }) {
  const parts = Object.entries({ first: wins, tied: ties, second: losses }).map(
    ([kind, count]) => count > 0 && element("i", { class: kind, style: `flex: ${count}` }),
  );
  return element("span", { class: "tally-bar", "aria-hidden": "true" }, parts);
}

/**
 * @param {ExplorerIndex} track
 * @param {number[]} pair
 * @param {ModelRecord} record
 * @param {(opponent: string) => string} addressOf
 */
function opponents(track, [own, chosen], record, addressOf) {
  const rows = track.models.slice(0, track.ranked).map((model, at) => {
    if (at === own) return null;
    const duel = duelAt(record, at);
    const link = element(
      "a",
      {
        href: addressOf(model.id),
        "data-key": `against ${model.id}`,
        "aria-current": at === chosen && "true",
      },
      modelName(model),
      provenanceTag(model),
    );
    return element(
      "tr",
      { class: at === chosen && "on-stage" },
      element("th", { scope: "row" }, link),
      [duel.wins, duel.ties, duel.losses].map((number) =>
        element("td", { class: "figure" }, number.toLocaleString("en")),
      ),
      duel.verdict && element("td", { class: duel.verdict === "unsure" && "muted" }, VERDICTS[duel.verdict]),
      element("td", { class: "score-column" }, tallyBar(duel)),
    );
  });
  const headings = element(
    "tr",
    {},
    element("th", { scope: "col" }, "Opponent"),
    ["Wins", "Ties", "Losses"].map((label) => element("th", { scope: "col", class: "figure" }, label)),
    duelAt(record, chosen).verdict && element("th", { scope: "col" }, "Verdict"),
    element("th", { scope: "col" }, unseen("Shares")),
  );
  return element(
    "section",
    { class: "opponents" },
    element("h3", {}, `${track.models[own].label} against every model`),
    element(
      "div",
      { class: "table-scroll results" },
      element("table", {}, element("thead", {}, headings), element("tbody", {}, rows)),
    ),
  );
}
