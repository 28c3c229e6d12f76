// One model or reference on the stage: its name and score, its scene, then the figures behind the score.

import { lookOf, scoreButton } from "../looks/offer.js";
import { element, iconButton, refill, unseen } from "../shared/elements.js";
import {
  breakdown,
  creditLine,
  modelName,
  modelOption,
  orDash,
  provenanceTag,
  statusTag,
  unitOf,
  whyNoScene,
} from "../shared/figures.js";
import { siteUrl } from "../shared/files.js";
import { REFERENCE_NAMES } from "../shared/labels.js";
import { picker } from "../shared/picker.js";
import { resultAt, runsOf } from "../shared/results.js";
import { inspectButton } from "./inspect.js";
import { panelPicture } from "./panel-picture.js";
import { scoreMark } from "./scales.js";
import { forRun } from "./selection.js";

/** @import {Shown} from "./case-view.js" */
/** @import {Run} from "../shared/results.js" */
/** @import {OriginalsEntry} from "../types/site-explorer-data.js" */
/** @import {WorkEntry} from "../types/site-shared.js" */

export class Panel {
  #subject;
  #head = element("div", { class: "panel-head" });
  #line = element("div", { class: "panel-line" });
  #body = element("div", { class: "panel-body" });
  /** @type {string | undefined} The run and the output that `picture` shows. */
  #pictured;
  element = element("article", { class: "case-panel" }, this.#head, this.#line, this.#body);
  /** @type {ReturnType<typeof panelPicture> | undefined} */
  picture;
  /** @type {import("../looks/offer.js").Subject | undefined} */
  showing;

  /** @param {string | number} subject A reference's name, or a model's position. */
  constructor(subject) {
    this.#subject = subject;
    this.element.classList.toggle("reference", typeof subject === "string");
  }

  /** @param {Shown} shown */
  show(shown) {
    const { track, entry, state } = shown;
    // 1. Settle whose run this is.
    const at = this.#subject;
    const isModel = typeof at === "number";
    const { id, label } = isModel ? track.models[at] : { id: at, label: REFERENCE_NAMES[at] };
    const runs = isModel ? runsOf(entry, at) : [];
    const run = runs.length > 1 ? chosenRun(shown, id, runs) : undefined;
    const why = shown.explain?.(forRun(shown.explanations, id, run?.id)[0]?.why);

    // 2. Make the picture anew only for another run or output, so that a loaded scene stays.
    const pictured = JSON.stringify([run?.id, shown.outputs?.chosen?.name]);
    if (!this.picture || pictured !== this.#pictured) {
      const leaving = this.picture?.element;
      this.#pictured = pictured;
      this.picture = panelPicture({
        media: forRun(entry.media, id, run?.id),
        why: why ?? {},
        label: `${label}, ${track.cases.names[shown.position]}`,
        absence: whyNoScene(isModel ? (run?.status ?? resultAt(entry, at).status) : undefined),
        link: JSON.stringify([state.track, state.case]),
        camera: entry.camera,
        arrange:
          shown.outputs && ((showing, settings) => shown.outputs?.arrange(showing, { id, label }, settings)),
      });
      this.#line.after(this.picture.element);
      leaving?.remove();
    }
    const { work, scene, view, others, marks, spareDiagram } = this.picture;
    this.showing = { id, label, run: run?.id, picture: this.picture };
    view?.toggleAttribute("detail", Boolean(state.detail));
    if (view && marks) view.overlay = state.hide.includes("marks") ? [] : marks;

    // 3. The text around it is cheap, and is always redrawn.
    this.element.ariaLabel = label;
    const [name, remove] = isModel ? modelHead(shown, at) : [element("h3", {}, label)];
    const inspect = scene && inspectButton(id, `${label}, ${track.cases.names[shown.position]}`);
    refill(this.#head, name, inspect, remove);
    const isOfOneRun = entry.media.some((media) => media.subject === id && media.run === run?.id);
    refill(this.#line, isModel && resultLine(shown, at, isOfOneRun ? run : undefined));
    refill(
      this.#body,
      isModel && provenanceTag(track.models[at]),
      isModel && scene && track.isAligned && poseNote(shown, id, run?.id),
      isModel && breakdown(track, resultAt(entry, at), track.models[at]),
      run && runSwitch(shown, id, runs, run.id),
      others,
      spareDiagram,
      why?.content,
      work && sourceLine(work, shown.originals, `${state.case}-${id}.glb`),
    );
  }
}

/**
 * The run that the address names, or else the first with something to see.
 * @param {Shown} shown
 * @param {string} model
 * @param {Run[]} runs
 */
function chosenRun({ state, entry }, model, runs) {
  const named = state.runs[state.models.indexOf(model)];
  return (
    runs.find(({ id }) => id === named) ??
    runs.find(({ id }) => forRun(entry.media, model, id).length) ??
    runs[0]
  );
}

/**
 * @param {Shown} shown
 * @param {number} at
 */
function modelHead({ track, models, compare }, at) {
  const model = track.models[at];
  const swap = picker({
    name: "Model",
    face: [modelName(model), unseen(": choose another model")],
    options: () =>
      track.models.filter((_, other) => other === at || !models.includes(other)).map(modelOption),
    chosen: model.id,
    onPick: (id) =>
      compare(
        models.with(
          models.indexOf(at),
          track.models.findIndex((other) => other.id === id),
        ),
      ),
  });
  const remove = () => compare(models.filter((other) => other !== at));
  return [swap, models.length > 1 && iconButton("close", `Remove ${model.label}`, remove)];
}

/**
 * @param {Shown} shown
 * @param {number} at
 * @param {Run | undefined} pictured The one run that the picture below shows.
 */
function resultLine(shown, at, pictured) {
  const { track, entry } = shown;
  const { score, status, value } = resultAt(entry, at);
  return element(
    "p",
    { class: "panel-score" },
    unseen(`${track.metric} `),
    scoreButton(shown, track.models[at].id, element("b", {}, orDash(score), unitOf(track, score))),
    statusTag(status) || scoreMark(value, shown.scale, track.models[at]),
    runsOf(entry, at).length > 1 &&
      element(
        "span",
        { class: "fine-print" },
        ` mean of runs${pictured ? `; run ${pictured.id} shown` : ""}`,
      ),
  );
}

/**
 * Where the scorer aligns outputs, a scene may look askew and still score well.
 * @param {Shown} shown
 * @param {string} model
 * @param {string | undefined} run
 */
function poseNote({ entry, state }, model, run) {
  const hasMap = forRun(entry.errors ?? [], model, run).length > 0;
  if (hasMap && lookOf(state) === "errors") return null;
  const elsewhere = hasMap ? " Errors shows the aligned pose." : "";
  const text = `Shown as submitted. The scorer aligns it to the ground truth before measuring.${elsewhere}`;
  return element("p", { class: "fine-print pose-note" }, text);
}

/**
 * @param {Shown} shown
 * @param {string} model
 * @param {Run[]} runs
 * @param {string} chosen
 */
function runSwitch({ state, change }, model, runs, chosen) {
  const buttons = runs.map((run) => {
    const onclick = () =>
      change({ runs: state.models.map((id, at) => (id === model ? run.id : (state.runs[at] ?? ""))) });
    return element(
      "button",
      { type: "button", "aria-pressed": String(run.id === chosen), "data-key": `run ${run.id}`, onclick },
      element("small", {}, `Run ${run.id} `),
      element("b", {}, orDash(run.score)),
      element("small", {}, ` ${[run.status.word, run.cost].filter(Boolean).join(" · ")}`),
    );
  });
  return element("div", { class: "run-switch", role: "group", "aria-label": "Run" }, buttons);
}

/**
 * @param {WorkEntry} work
 * @param {OriginalsEntry} originals
 * @param {string} fileName
 */
function sourceLine({ credit, original }, { download, viewer }, fileName) {
  if (!credit && !original) return null;
  const file = original && new URL(siteUrl(original), location.href).href;
  const outside = file && viewer?.replaceAll("{url}", encodeURIComponent(file));
  return element(
    "p",
    { class: "fine-print source-line" },
    credit && creditLine(credit),
    file && download && element("a", { href: file, download: fileName }, "Download original"),
    outside &&
      element(
        "a",
        { href: outside, target: "_blank", rel: "noopener" },
        `Open in ${new URL(outside).hostname}`,
      ),
  );
}
