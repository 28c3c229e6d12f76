// One model or reference on the stage: its name and score, its scene, then the figures behind the score.

import { element, iconButton, refill, unseen } from "./elements.js";
import { explain } from "./explanations/explain.js";
import {
  breakdown,
  creditLine,
  modelName,
  modelOption,
  orDash,
  REFERENCE_NAMES,
  scoreBar,
  statusReason,
  statusTag,
  statusWord,
} from "./figures.js";
import { siteUrl } from "./files.js";
import { picker } from "./picker.js";
import { sceneView } from "./scenes.js";
import { forRun, runsOf } from "./selection.js";

/** @import {Shown} from "./case-view.js" */
/** @import {Originals, Scene} from "./shapes.js" */

export class Panel {
  #subject;
  #head = element("div", { class: "panel-head" });
  #picture = element("div", { class: "panel-picture" });
  #body = element("div", { class: "panel-body" });
  #pictureKey = "";
  element = element("article", { class: "case-panel" }, this.#head, this.#picture, this.#body);
  hasPicture = false;
  hasMarks = false;
  /** @type {import("../viewer/scene-view.js").SceneView | undefined} Boxes that cannot be drawn over a scene. */
  #diagram;
  /** @type {import("../viewer/scene-view.js").SceneView | undefined} */
  sceneView;

  /** @param {string | number} subject A reference's name, or a model's position. */
  constructor(subject) {
    this.#subject = subject;
    this.element.classList.toggle("reference", typeof subject === "string");
  }

  /** @param {Shown} shown */
  show(shown) {
    const { track, entry, state } = shown;
    const at = this.#subject;
    const isModel = typeof at === "number";
    const [id, label] = isModel ? [track.models[at].id, track.models[at].label] : [at, REFERENCE_NAMES[at]];
    const runs = isModel ? runsOf(entry, at) : [];
    const run = runs.length > 1 ? chosenRun(shown, id, runs) : undefined;
    const media = forRun(entry.media, id, run?.id);
    const scene = media.find((item) => item.scene)?.scene ?? null;
    const picture = media.find((item) => item.pictures.length)?.pictures[0];
    const why = explain(forRun(shown.explanations, id, run?.id)[0]?.why);
    const description = `${label}, ${track.cases.names[shown.position]}`;

    const pictureKey = JSON.stringify([scene?.url, picture?.url, run?.id]);
    if (pictureKey !== this.#pictureKey) {
      this.#pictureKey = pictureKey;
      const link = JSON.stringify([state.track, state.case]);
      const poster = picture && siteUrl(picture.url);
      const leaving = [...this.#picture.children];
      this.sceneView = scene
        ? sceneView({ src: siteUrl(scene.url), poster, label: description, link, camera: entry.camera })
        : undefined;
      this.#diagram = undefined;
      if (why.boxes && !(scene && why.boxesFitScene)) {
        this.#diagram = sceneView({ label: `Verdicts: ${description}`, link: `boxes ${link}` });
        this.#diagram.overlay = why.boxes;
      }
      const view = this.sceneView ?? (poster ? undefined : this.#diagram);
      this.hasPicture = Boolean(view || poster);
      const absence = (isModel && statusReason(run?.status ?? entry.status[at])) || "No saved scene";
      this.#picture.append(
        view ||
          (poster
            ? element("img", { src: poster, alt: description })
            : element("p", { class: "no-picture" }, absence)),
      );
      for (const old of leaving) old.remove();
    }
    this.sceneView?.toggleAttribute("detail", Boolean(state.detail));
    this.hasMarks = Boolean(this.sceneView && why.boxes && why.boxesFitScene);
    if (this.sceneView && this.hasMarks)
      this.sceneView.overlay = state.hide.includes("marks") ? [] : (why.boxes ?? []);

    this.element.ariaLabel = label;
    refill(this.#head, isModel ? modelHead(shown, at) : element("h3", {}, label));
    refill(
      this.#body,
      isModel && resultLine(shown, at),
      isModel && breakdown(track, entry, at, track.models[at]),
      run && runSwitch(shown, id, runs, run.id),
      this.#diagram?.parentNode !== this.#picture && this.#diagram,
      why.content,
      scene && sourceLine(scene, shown.originals, `${state.case}-${id}.glb`),
    );
  }
}

/**
 * The run that the address names, or else the first with something to see.
 * @param {Shown} shown
 * @param {string} model
 * @param {ReturnType<typeof runsOf>} runs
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
 */
function resultLine({ track, entry }, at) {
  return element(
    "p",
    { class: "panel-score" },
    unseen(`${track.metric} `),
    element("b", {}, orDash(entry.scores[at])),
    statusTag(entry.status[at]) || scoreBar(entry.values[at], track.span, track.models[at]),
  );
}

/**
 * @param {Shown} shown
 * @param {string} model
 * @param {ReturnType<typeof runsOf>} runs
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
      element("small", {}, ` ${[statusWord(run.status), run.cost].filter(Boolean).join(" · ")}`),
    );
  });
  return element(
    "div",
    { class: "run-switch", role: "group", "aria-label": "Runs that the score is the mean of" },
    buttons,
  );
}

/**
 * @param {Scene} scene
 * @param {Originals} originals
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
