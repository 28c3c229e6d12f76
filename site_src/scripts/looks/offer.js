// The explorer's switch between ways to look at its panels. What draws them loads when one is chosen.
import { animated } from "../artifacts/mesh.js";
import { element, refill } from "../shared/elements.js";
import { segmented } from "../shared/segmented.js";

/**
 * @import { Shown } from "../explorer/case-view.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 *
 * @typedef {object} Subject What one panel shows.
 * @property {string} id A model's id, or a reference's.
 * @property {string} label
 * @property {string | undefined} run
 * @property {{ element: HTMLElement, view?: SceneView, work?: { kind: string, name: string } }} picture
 */

const STYLES = { clay: "Clay", normals: "Normals", wireframe: "Wireframe" };

/** A flip or a difference of pictures takes the place of their error maps. @param {Shown["state"]} state */
export const lookOf = ({ look, compare }) =>
  look === "errors" && (compare === "flip" || compare === "difference") ? "" : look;

export class Looks {
  /** Stands among the stage's tools. */
  tools = element("div", { class: "look-tools" });
  /** Stands above the panels, for a legend or a player. */
  bar = element("div", { class: "look-bar" });
  /** @type {Promise<import("./director.js").Director> | null} */
  #director = null;
  /** @type {[Shown, Subject[]] | null} */
  #now = null;
  #offered = "";
  #loadStyles;

  /** @param {() => Promise<unknown>} loadStyles */
  constructor(loadStyles) {
    this.#loadStyles = loadStyles;
  }

  /** @param {Shown} shown @param {Subject[]} subjects */
  show(shown, subjects) {
    this.#now = [shown, subjects];
    this.offer();
    if (shown.state.look || shown.state.animate || this.#director) this.#direct(shown, subjects);
  }

  /** Call it again as scenes load, since only a loaded one is known to move. */
  offer() {
    if (!this.#now) return;
    const [{ state, entry }, subjects] = this.#now;
    const hasMesh = subjects.some(({ picture }) => picture.work?.kind === "mesh");
    const looks = { "": "Original", ...(hasMesh && STYLES), ...("errors" in entry && { errors: "Errors" }) };
    const chosen = Object.hasOwn(looks, lookOf(state)) ? lookOf(state) : "";
    const moves =
      chosen !== "errors" && subjects.some(({ picture }) => animated.has(picture.view?.manifest ?? {}));
    // A button that is replaced while it is pressed loses its click.
    const offered = JSON.stringify([looks, chosen, moves, state.animate]);
    if (offered === this.#offered) return;
    this.#offered = offered;

    const options = Object.entries(looks).map(([id, label]) => ({ id, label }));
    const chooser = segmented("Look", options, chosen, (look) =>
      this.#now?.[0].change({ look, compare: "" }),
    );
    const onclick = () => this.#now?.[0].change({ animate: state.animate ? "" : "1", clip: "", moment: "" });
    const attributes = { type: "button", class: "button", "aria-pressed": String(Boolean(state.animate)) };
    const animate = element("button", { ...attributes, "data-key": "Animate", onclick }, "Animate");
    refill(this.tools, options.length > 1 && chooser, moves && animate);
  }

  /** @param {Shown} shown @param {Subject[]} subjects */
  async #direct(shown, subjects) {
    this.#director ??= Promise.all([import("./director.js"), this.#loadStyles()]).then(
      ([{ Director }]) => new Director(this.bar),
    );
    try {
      (await this.#director).show(shown, subjects);
    } catch {
      this.#director = null;
      refill(this.bar, element("p", { class: "notice", role: "alert" }, "This view did not load."));
    }
  }
}

/**
 * A model's score, as a button that shows its errors if the case has a map of them.
 * @param {Shown} shown
 * @param {string} model
 * @param {HTMLElement} score
 */
export function scoreButton({ entry, state, change }, model, score) {
  const names = entry.errors?.filter(({ subject }) => subject === model).map(({ name }) => name);
  if (!names?.length) return score;
  const output = names.includes(state.output || "scene") ? state.output : names[0];
  const isOn = lookOf(state) === "errors" && state.missed === model;
  const onclick = () =>
    change(isOn ? { look: "", missed: "" } : { look: "errors", missed: model, output, compare: "" });
  const attributes = { type: "button", title: "Show the errors", "aria-pressed": String(isOn) };
  return element("button", { ...attributes, class: "score-button", "data-key": "errors", onclick }, score);
}
