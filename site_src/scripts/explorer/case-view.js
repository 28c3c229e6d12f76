// One case: its prompt, up to four models beside the references, and every model's result.

import { element, refill } from "../shared/elements.js";
import { loadItem, loadModule } from "../shared/files.js";
import { REFERENCE_NAMES } from "../shared/labels.js";
import { caseHeading } from "./case-heading.js";
import { caseResults } from "./case-results.js";
import { caseScale } from "./scales.js";
import { chooseCase, chooseModels } from "./selection.js";
import { Stage } from "./stage.js";
import { change } from "./state.js";

/** @import {CaseEntry, ExplorerIndex, ModelRecord, OriginalsEntry} from "../types/site-explorer-data.js" */
/** @import {Outputs} from "./outputs/outputs.js" */
/** @import {State, View} from "./state.js" */
/** @import {ExplainedRun} from "../types/site-explorer-explanations.js" */

/**
 * @typedef {object} Shown
 * @property {ExplorerIndex} track
 * @property {number} position
 * @property {number[]} sequence The positions of the cases that Previous and Next go through.
 * @property {ModelRecord} [record] The scores that put them in that order.
 * @property {CaseEntry} entry
 * @property {import("./scales.js").Scale} scale
 * @property {ExplainedRun[]} explanations
 * @property {typeof import("./explanations/explain.js").explain} [explain] Only where there are some.
 * @property {number[]} models
 * @property {string[]} references
 * @property {OriginalsEntry} originals
 * @property {Outputs} [outputs] Only where the case has more than a scene for each model.
 * @property {State} state
 * @property {(changes: Partial<State>) => void} change
 * @property {(models: number[]) => void} compare Shows these models.
 */

/**
 * The view is made once, so that panels keep their scenes from one address to the next.
 * @param {OriginalsEntry} originals
 * @returns {View}
 */
export function caseView(originals) {
  const heading = element("div", { class: "case-heading" });
  const stage = new Stage();
  const results = element("section", { class: "case-results" });
  const announcer = element("p", { class: "visually-hidden", role: "status" });
  const content = element("div", { class: "case-view" }, announcer, heading, stage.element, results);
  /** @type {Outputs | undefined} */
  let outputs;

  return async (track, asked, isArrival) => {
    // 1. Fetch the case, and settle who stands on the stage.
    const { position, sequence, ordering, record } = await chooseCase(track, asked, isArrival);
    /** @type {[CaseEntry, ExplainedRun[]]} */
    const [entry, explanations = []] = await Promise.all([
      loadItem(track.blocks, track.blockCases, position),
      loadItem(track.explanations, track.blockCases, position),
    ]);
    const references = Object.keys(REFERENCE_NAMES).filter((name) =>
      entry.media.some(({ subject }) => subject === name),
    );
    const models = chooseModels(track, entry, asked, references.length);
    const hasOutputs = entry.media.some(({ works }) =>
      works.some(({ name, isScene }) => name !== "scene" || !isScene),
    );
    const explainer = explanations.length ? await loadModule(import("./explanations/explain.js")) : undefined;
    if (hasOutputs) {
      const { Outputs } = await loadModule(import("./outputs/outputs.js"));
      outputs ??= new Outputs();
    }

    /** @param {number[]} positions */
    function selection(positions) {
      const ids = positions.map((at) => track.models[at].id);
      const runs = ids.map((id) => asked.runs[asked.models.indexOf(id)] ?? "");
      return { models: ids, runs: runs.some(Boolean) ? runs : [] };
    }

    // 2. The address gets what it left open, and keeps what it named, even where the track lacks that.
    const chosen = { ...ordering, ...(!asked.models.length && selection(models)) };
    const state = { ...asked, ...chosen, case: track.cases.ids[position] };
    const compare = (/** @type {number[]} */ positions) => change(selection(positions));
    /** @type {Shown} */
    const shown = {
      track,
      position,
      sequence,
      record,
      entry,
      scale: caseScale(track, entry),
      explanations,
      explain: explainer?.explain,
      models,
      references,
      originals,
      outputs: hasOutputs ? outputs : undefined,
      state,
      change,
      compare,
    };

    // 3. Nothing on the page changes until the caller draws.
    return {
      settled: { ...chosen, case: asked.case || state.case },
      draw(mount) {
        // The camera is set on views that are in the page.
        mount(content);
        refill(heading, caseHeading(shown));
        const name = track.cases.names[position];
        if (announcer.textContent !== name) announcer.textContent = name;
        stage.show(shown);
        refill(results, caseResults(shown));
      },
    };
  };
}
