// A case with more to show than one scene for each model. The explorer loads this only for such a case.

import { Comparison, isClip } from "../../artifacts/raster/comparison.js";
import { transport } from "../../artifacts/raster/transport.js";
import { RasterView } from "../../artifacts/raster/view.js";
import { workView } from "../../artifacts/showing.js";
import { element, refill } from "../../shared/elements.js";
import { REFERENCE_NAMES } from "../../shared/labels.js";
import { linkToAddress } from "./address.js";
import { chosenWork, isStaged, stagedWork } from "./choice.js";
import { showTexts, textBlock } from "./texts.js";
import { MODES, modeSwitch, modeTools, nameSwitch, zoomTools } from "./tools.js";

/**
 * @import {Shown} from "../case-view.js"
 * @import {Contender} from "../../artifacts/raster/comparison.js"
 * @import {RasterWork} from "../../artifacts/raster/source.js"
 * @import {Showing, ViewSettings} from "../../artifacts/showing.js"
 * @import {WorkEntry} from "../../types/site-shared.js"
 */

export class Outputs {
  /** The state of every picture and video on the stage. Add to its `overlays` to draw over them. */
  comparison = new Comparison();
  /** @type {WorkEntry | undefined} One of the works whose name is on the stage. */
  chosen;
  #row = element("div", { class: "output-row" });
  #modeRow = element("div", { class: "output-row settings" });
  #zoomTools = zoomTools(this.comparison);
  #transport = transport(this.comparison);
  /** The controls, to go above the panels. */
  element = element("div", { class: "output-tools" }, this.#row, this.#modeRow, this.#transport);
  /** @type {Shown | undefined} */
  #shown;
  #applyState = linkToAddress(this.comparison);

  /**
   * Call it before the panels are made.
   * @param {Shown} shown
   */
  choose(shown) {
    const { entry, state, references } = shown;
    const before = this.#shown?.state;
    this.#applyState(state, state.track !== before?.track || state.case !== before.case);
    this.#shown = shown;
    this.chosen = chosenWork(entry.media, state.output, references);
  }

  /**
   * What one panel shows: its work of the chosen name, and its texts.
   * @param {Showing} showing
   * @param {{id: string, label: string}} subject
   * @param {ViewSettings} settings
   */
  arrange(showing, subject, settings) {
    const texts = showing.works.filter((work) => !isStaged(work));
    const lacksIt = showing.works.length > texts.length;
    let work = stagedWork(showing.works, this.chosen, subject.id);
    /** @type {HTMLElement | undefined} */
    let main;
    if (work?.raster) {
      const contender = { subject: subject.id, label: subject.label, work: /** @type {RasterWork} */ (work) };
      main = new RasterView(this.comparison, contender, `${settings.label}: ${work.name}`);
    } else if (work) {
      main = work === showing.work ? showing.mainView(settings) : workView(work, settings);
    } else if (lacksIt) {
      main = element("p", { class: "no-picture" }, `No “${this.chosen?.name}” was saved`);
    } else if (showing.poster) {
      main = showing.posterView(settings.label);
    } else if (texts.length) {
      work = texts[0];
      main = textBlock(texts.splice(0), settings.label);
    }
    const standsIn = work && isStaged(work) && work.name !== this.chosen?.name && work.name !== "scene";
    return {
      work,
      main,
      tag: standsIn && element("span", { class: "raster-tag stand-in" }, work?.name),
      others: texts.length > 0 && textBlock(texts, settings.label),
    };
  }

  /**
   * Call it once the panels are made.
   * @param {HTMLElement} grid Their parent.
   */
  showTools(grid) {
    const shown = /** @type {Shown} */ (this.#shown);
    const { comparison } = this;
    // 1. Whose pictures can be compared. A ground truth counts even while its panel is switched off.
    const views = [...grid.querySelectorAll("raster-view")].map(
      (view) => /** @type {RasterView} */ (view).contender,
    );
    const named = views.filter(({ work }) => work.name === this.chosen?.name);
    const hidden = this.#hiddenReferences(shown);
    const contenders = [...hidden, ...named];
    const against =
      contenders.find(({ subject }) => subject === shown.state.against) ??
      contenders.find(({ subject }) => subject === "ground-truth") ??
      contenders.find(({ subject }) => subject !== "input");
    const mode = contenders.length > 1 && MODES.find(({ id }) => id === shown.state.compare)?.id;
    Object.assign(comparison, { against, mode: mode || "" });
    comparison.redraw();

    // 2. The panels take the picture's shape, within reason.
    const size = against?.work.raster;
    grid.style.setProperty(
      "--shape",
      size ? String(Math.max(0.8, Math.min(2.4, size.width / size.height))) : "",
    );

    // 3. The controls.
    if (!this.element.parentNode) grid.before(this.element);
    refill(
      this.#row,
      nameSwitch(shown, this.chosen),
      contenders.length > 1 && modeSwitch(comparison.mode, shown.change),
      named.length > 0 && this.#zoomTools,
    );
    refill(this.#modeRow, comparison.mode && modeTools(comparison, contenders, shown.change));
    showTexts(grid, shown.state.texts);
    this.#transport.hidden = !views.some(({ work }) => isClip(work));
  }

  /**
   * @param {Shown} shown
   * @returns {Contender[]}
   */
  #hiddenReferences({ entry, state }) {
    return entry.media.flatMap(({ subject, works }) => {
      const work =
        state.hide.includes(subject) &&
        works.find(({ name, raster }) => raster && name === this.chosen?.name);
      return work && subject in REFERENCE_NAMES
        ? [{ subject, label: REFERENCE_NAMES[subject], work: /** @type {RasterWork} */ (work) }]
        : [];
    });
  }
}
