// The panels of a case under one camera, and their controls. A panel that stays keeps its loaded scene.

import { Looks } from "../looks/offer.js";
import { element, icon, iconButton, refill } from "../shared/elements.js";
import { modelOption } from "../shared/figures.js";
import { REFERENCE_NAMES } from "../shared/labels.js";
import { picker } from "../shared/picker.js";
import { followInspector, loadToolStyles } from "./inspect.js";
import { Panel } from "./panel.js";
import { StageCamera } from "./stage-camera.js";
import { MOST_MODELS } from "./state.js";

/** @import {Shown} from "./case-view.js" */

export class Stage {
  #tools = element("div", { class: "stage-tools" });
  #grid = element("div", { class: "stage-panels" });
  #looks = new Looks(loadToolStyles);
  #sceneButtons = element("div", { class: "scene-buttons" });
  #viewTools = element("div", { class: "view-tools" }, this.#looks.tools, this.#sceneButtons);
  element = element(
    "section",
    { class: "stage", "aria-label": "Comparison" },
    this.#tools,
    this.#looks.bar,
    this.#grid,
  );
  /** @type {Map<string, Panel>} */
  #panels = new Map();
  /** @type {Shown | undefined} */
  #shown;
  #camera = new StageCamera(this.element);

  constructor() {
    this.element.addEventListener("scene-status", () => {
      this.#offerDetail();
      this.#looks.offer();
    });
  }

  /** @param {Shown} shown */
  show(shown) {
    const { state, outputs } = shown;
    if (!outputs) this.#shown?.outputs?.element.remove();
    this.#shown = shown;
    outputs?.choose(shown);
    // 1. Keep the panels that stay, and make the others.
    const references = shown.references.filter((name) => !state.hide.includes(name));
    const subjects = [...references, ...shown.models];
    const keys = subjects.map((subject) => JSON.stringify([state.track, state.case, subject]));
    const hadFocus = this.#grid.contains(document.activeElement);
    const kept = this.#panels;
    this.#panels = new Map(keys.map((key, at) => [key, kept.get(key) ?? new Panel(subjects[at])]));

    // 2. Put them in order. Newcomers go in before the others leave, so that the shared camera outlives the change.
    const panels = [...this.#panels.values()];
    for (const panel of panels) panel.show(shown);
    /** @type {HTMLElement | null} */
    let next = null;
    for (const { element: made } of panels.toReversed()) {
      const isInOrder =
        made.parentNode && (!next || made.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING);
      if (!isInOrder) this.#grid.insertBefore(made, next);
      next = made;
    }
    for (const [key, panel] of kept) if (!this.#panels.has(key)) panel.element.remove();
    this.#grid.dataset.count = String(panels.length);
    const answers = panels.slice(references.length);
    this.#grid.classList.toggle(
      "without-media",
      answers.every((panel) => panel.picture?.isEmpty),
    );
    this.#grid.style.setProperty("--models", String(answers.length));

    // 3. Bring the camera, the controls and the focus up to date.
    this.#camera.show(shown, sightsOf(panels));
    refill(this.#sceneButtons, this.#sceneTools(shown));
    refill(this.#tools, this.#choices(shown), this.#viewTools);
    const showing = panels.flatMap((panel) => panel.showing ?? []);
    this.#looks.show(shown, showing);
    followInspector(shown, showing);
    outputs?.showTools(this.#grid);
    this.#offerDetail();
    if (hadFocus && !this.#grid.contains(document.activeElement)) {
      (this.#grid.querySelector("button") ?? this.#tools.querySelector("button"))?.focus({
        preventScroll: true,
      });
    }
  }

  /** The views of the case's scenes, which share a camera. */
  #views() {
    return [...this.#panels.values()].flatMap((panel) => panel.picture?.view ?? []);
  }

  #offerDetail() {
    const button = this.#tools.querySelector('[data-key="detail"]');
    button?.toggleAttribute("disabled", !this.#views().some((view) => view.hasDetail));
  }

  /** @param {Shown} shown */
  #choices({ track, models, references, state, change, compare }) {
    const hasMarks = [...this.#panels.values()].some((panel) => panel.picture?.marks);
    const switches = [...references, ...(hasMarks ? ["marks"] : [])].map((name) => {
      const isOn = !state.hide.includes(name);
      const hide = isOn ? [...state.hide, name] : state.hide.filter((other) => other !== name);
      return toggle(
        name,
        isOn,
        () => change({ hide }),
        icon("tick"),
        REFERENCE_NAMES[name] ?? "Verdict boxes",
      );
    });
    const adder =
      models.length < Math.min(MOST_MODELS, track.models.length) &&
      picker({
        name: "Add a model",
        face: [icon("add"), "Add a model"],
        options: () => track.models.filter((_, at) => !models.includes(at)).map(modelOption),
        onPick: (id) => compare([...models, track.models.findIndex((model) => model.id === id)]),
      });
    return element("div", { class: "stage-choices" }, switches, adder);
  }

  /** @param {Shown} shown */
  #sceneTools({ state, change, outputs }) {
    const hasScenes = this.#views().length > 0;
    if (!hasScenes && !outputs) return null;
    const fillScreen = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen();
    const detail = toggle(
      "detail",
      Boolean(state.detail),
      () => change({ detail: state.detail ? "" : "1" }),
      icon("detail"),
      element("span", {}, "Detail textures"),
    );
    // A narrow stage shows the icon alone.
    detail.title = "Detail textures";
    return [
      hasScenes && detail,
      document.fullscreenEnabled && iconButton("expand", "Full screen", fillScreen),
    ];
  }
}

/**
 * @param {string} key
 * @param {boolean} isOn
 * @param {() => void} onclick
 * @param {...(Node | string)} face
 */
function toggle(key, isOn, onclick, ...face) {
  const attributes = { type: "button", class: "button", "aria-pressed": String(isOn), "data-key": key };
  return element("button", { ...attributes, onclick }, face);
}

/**
 * The views that share the address's camera: the scenes or, where there are none, the scorer's boxes.
 * @param {Panel[]} panels
 * @returns {import("./stage-camera.js").Sight[]}
 */
function sightsOf(panels) {
  const sights = (/** @type {"sight" | "diagramSight"} */ kind) =>
    panels.flatMap(({ showing, picture }) =>
      showing && picture?.[kind] ? { id: showing.id, ...picture[kind] } : [],
    );
  return panels.some(({ picture }) => picture?.view) ? sights("sight") : sights("diagramSight");
}
