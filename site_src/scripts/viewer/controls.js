/**
 * @typedef {{ name: string, label: string, src: string, poster?: string | null }} NamedState
 * @typedef {{ retry(): void, reset(): void, fit(): void, toggleRotation(): void, select(name: string): void }} Actions
 */

/** @param {string} path */
const icon = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true">${path}</svg>`;

const MARKUP = `
<canvas width="0" height="0" role="application" aria-roledescription="3D view"
  aria-description="Arrow keys orbit, Shift and arrows pan, plus and minus zoom, Home resets."></canvas>
<progress class="scene-progress" aria-label="Loading the 3D scene" hidden></progress>
<span class="scene-note"></span>
<div class="scene-notice"><span role="status"></span><button type="button" class="scene-retry" hidden>Retry</button></div>
<div class="scene-bar">
  <div class="scene-states" role="group" aria-label="Scene shown"></div>
  <span class="scene-hint" aria-hidden="true">Drag to orbit · click, then scroll to zoom</span>
  <button type="button" class="scene-fit" aria-label="Fit this scene" title="Fit the camera to this scene" hidden>Fit</button>
  <button type="button" class="scene-reset" aria-label="Reset the view" title="Reset the view">
    ${icon('<path d="M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"/><circle cx="8" cy="8" r="1.2"/>')}
  </button>
  <button type="button" class="scene-rotate" aria-label="Rotate" aria-pressed="false">
    ${icon('<path class="scene-play" d="M5 3.2v9.6L12.6 8z"/><path class="scene-pause" d="M5.5 3.5v9M10.5 3.5v9"/>')}
  </button>
</div>`;

/** @type {Record<string, string>} */
const PROBLEMS = {
  scene: "The 3D scene did not load.",
  geometry: "Only a rough preview loaded.",
  textures: "Some textures did not load.",
  detail: "Sharp textures did not load.",
};

/** The canvas, poster, buttons and messages inside a view. */
export class Controls {
  #host;
  #actions;

  /** @param {import("./scene-view.js").SceneView} host @param {Actions} actions */
  constructor(host, actions) {
    this.#host = host;
    this.#actions = actions;
    host.insertAdjacentHTML("beforeend", MARKUP);
    this.canvas = /** @type {HTMLCanvasElement} */ (this.#part("canvas"));
    this.#part(".scene-retry").addEventListener("click", actions.retry);
    this.#part(".scene-reset").addEventListener("click", actions.reset);
    this.#part(".scene-fit").addEventListener("click", actions.fit);
    this.#part(".scene-rotate").addEventListener("click", actions.toggleRotation);
  }

  /** @param {string | null} url @param {string} label */
  showPoster(url, label) {
    this.canvas.setAttribute("aria-label", label);
    let poster = /** @type {HTMLImageElement | null} */ (this.#host.querySelector(".scene-poster"));
    // An image keeps showing its old picture until the new one is in, so a new address gets a new image.
    if (poster?.getAttribute("src") !== url) {
      poster?.remove();
      if (!url) return;
      poster = Object.assign(new Image(), { className: "scene-poster", loading: "lazy", src: url });
      this.#host.prepend(poster);
    }
    if (poster) poster.alt = label;
  }

  /** @param {NamedState[]} states */
  offerStates(states) {
    const buttons = (states.length > 1 ? states : []).map(({ name, label }) => {
      const button = Object.assign(document.createElement("button"), { type: "button", value: name });
      button.textContent = label;
      button.addEventListener("click", () => this.#actions.select(name));
      return button;
    });
    this.#part(".scene-states").replaceChildren(...buttons);
  }

  /** @param {string | undefined} name */
  markSelected(name) {
    for (const button of this.#part(".scene-states").querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(button.value === name));
    }
  }

  /**
   * @param {import("./status.js").Status} status
   * @param {number} progress from 0 to 1
   * @param {boolean} astray whether the scene may lie outside the camera's view
   */
  show({ state, problem, busy, context, rotating }, progress, astray) {
    this.canvas.tabIndex = state === "ready" ? 0 : -1;
    this.canvas.setAttribute("aria-hidden", String(state !== "ready" && state !== "loading"));

    const bar = /** @type {HTMLProgressElement} */ (this.#part(".scene-progress"));
    bar.hidden = !busy;
    bar.value = Math.max(0.04, progress);

    const note = (state === "ready" && this.#host.manifest?.note) || "";
    if (this.#part(".scene-note").textContent !== note) this.#part(".scene-note").textContent = note;

    this.#part(".scene-fit").hidden = !this.#host.hasAttribute("fittable");
    this.#part(".scene-fit").classList.toggle("needed", astray);

    const rotate = this.#part(".scene-rotate");
    rotate.setAttribute("aria-pressed", String(rotating));
    rotate.title = rotating ? "Pause rotation" : "Rotate";

    let text = astray ? "This scene is at another scale or place than the camera." : "";
    if (problem) text = PROBLEMS[problem];
    if (context) text = "3D is paused while graphics restart.";
    if (state === "unsupported") text = "3D needs WebGL 2, which is off in this browser.";
    const message = this.#part(".scene-notice span");
    if (message.textContent !== text) message.textContent = text;

    const retry = this.#part(".scene-retry");
    if (!problem && document.activeElement === retry) this.canvas.focus({ preventScroll: true });
    retry.hidden = !problem;
  }

  /**
   * A finished poster looks better than an unfinished scene, so it stays up unless it has already gone.
   * @param {boolean} isWanted
   */
  keepPoster(isWanted) {
    const poster = /** @type {HTMLImageElement | null} */ (this.#host.querySelector(".scene-poster"));
    const isUp = this.#host.dataset.state !== "ready" || this.#host.hasAttribute("data-covered");
    this.#host.toggleAttribute("data-covered", isWanted && isUp && Boolean(poster?.naturalWidth));
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#host.querySelector(selector));
  }
}
