// Plays the scenes' glTF animations by one clock, so that they stay in step.

import { AnimationMixer } from "three/src/animation/AnimationMixer.js";
import { LoopOnce } from "three/src/constants.js";
import { recordSoon } from "../explorer/state.js";
import { element, refill } from "../shared/elements.js";

/**
 * @import { AnimationClip, Object3D } from "three"
 * @import { Look } from "./look.js"
 * @typedef {{ look: Look, mixer: AnimationMixer, clips: AnimationClip[] }} Actor
 */

/** After a longer gap between frames, as in a hidden tab, play goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.5;

export class Player {
  #button = element("button", { type: "button", class: "button", onclick: () => this.#steer(!this.#frame) });
  #chooser = element("select", { class: "field", "aria-label": "Animation" });
  #scrubber = element("input", { type: "range", min: 0, step: 0.01, "aria-label": "Time in seconds" });
  #clock = element("span", { class: "muted" });
  #failure = element("span", { role: "alert" });
  element = element(
    "div",
    { class: "look-player" },
    this.#button,
    this.#chooser,
    this.#scrubber,
    this.#clock,
    this.#failure,
  );
  /** @type {Look[]} */
  #looks = [];
  /** @type {Actor[]} */
  #actors = [];
  #seconds = 0;
  /** The request for the next frame, or 0 while paused. */
  #frame = 0;
  /** @type {{ clip: string, moment: string } | undefined} As the address has them. */
  #recorded;

  constructor() {
    this.#chooser.addEventListener("change", () => {
      this.#seek(0);
      this.#steer(Boolean(this.#frame));
    });
    this.#scrubber.addEventListener("input", () => {
      this.#seek(this.#scrubber.valueAsNumber);
      this.#steer(false);
    });
  }

  /** @param {Look[]} looks @param {{ clip: string, moment: string }} state */
  show(looks, { clip, moment }) {
    const isPaused = Number.parseFloat(moment) >= 0;
    if (isPaused) this.#seconds = Number.parseFloat(moment);
    this.#run(!isPaused);
    this.#recorded = { clip, moment };
    this.#looks = looks;
    for (const look of looks) look.onModel = () => this.#cast();
    this.#cast();
  }

  dispose() {
    this.#run(false);
    for (const look of this.#looks) {
      look.onModel = () => {};
      look.change({ pose: null });
    }
    this.#looks = this.#actors = [];
  }

  /** Find which of the scenes move, and offer their animations by name. */
  async #cast() {
    const looks = this.#looks;
    const loading = looks.map(async (look) => {
      const { model } = look;
      if (!model?.loadClips) return [];
      return [{ look, mixer: new AnimationMixer(model.root), clips: await model.loadClips() }];
    });
    const results = await Promise.allSettled(loading);
    if (looks !== this.#looks) return;
    this.#actors = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
    const hasFailed = results.some(({ status }) => status === "rejected");
    this.#failure.textContent = hasFailed ? "An animation could not be read." : "";

    const names = [...new Set(this.#actors.flatMap(({ clips }) => clips.map(({ name }) => name)))];
    const chosen = this.#recorded?.clip;
    refill(
      this.#chooser,
      names.map((name) => element("option", { value: name, selected: name === chosen }, name)),
    );
    this.#chooser.hidden = this.#actors.every(({ clips }) => clips.length === 1);
    this.element.hidden = !this.#actors.length && !hasFailed;
    if (this.#actors.length) this.#seek(this.#seconds);
  }

  /** Play or pause, as the reader asks, and tell the address. @param {boolean} isPlaying */
  #steer(isPlaying) {
    this.#run(isPlaying);
    const clip = this.#chooser.selectedIndex > 0 ? this.#chooser.value : "";
    this.#recorded = { clip, moment: isPlaying ? "" : this.#seconds.toFixed(2) };
    recordSoon(this.#recorded);
  }

  /** The one of the chosen name. A scene with only one plays that, whatever its maker called it. @param {Actor} actor */
  #clipOf({ clips }) {
    return clips.length === 1 ? clips[0] : clips.find(({ name }) => name === this.#chooser.value);
  }

  get #duration() {
    return Math.max(0, ...this.#actors.map((actor) => this.#clipOf(actor)?.duration ?? 0));
  }

  /** @param {number} seconds */
  #seek(seconds) {
    const duration = this.#duration;
    this.#seconds = Math.min(seconds, duration);
    this.#scrubber.max = duration.toFixed(2);
    this.#scrubber.valueAsNumber = this.#seconds;
    this.#clock.textContent = `${this.#seconds.toFixed(2)} / ${duration.toFixed(2)} s`;
    for (const actor of this.#actors) {
      const clip = this.#clipOf(actor);
      actor.look.change({ pose: clip ? () => pose(actor.mixer, clip, seconds) : null });
    }
  }

  /** @param {boolean} isPlaying */
  #run(isPlaying) {
    cancelAnimationFrame(this.#frame);
    this.#button.textContent = isPlaying ? "Pause" : "Play";
    let last = performance.now();
    const step = () => {
      if (!this.element.isConnected) return this.#run(false);
      const now = performance.now();
      const seconds = this.#seconds + Math.min((now - last) / 1000, LONGEST_STEP_SECONDS);
      last = now;
      if (this.#actors.length) this.#seek(seconds % this.#duration || 0);
      this.#frame = requestAnimationFrame(step);
    };
    this.#frame = isPlaying ? requestAnimationFrame(step) : 0;
  }
}

/**
 * Move a scene to one moment of a clip, or to its end if it is over. Returns how to move it back.
 * @param {AnimationMixer} mixer @param {AnimationClip} clip @param {number} seconds
 */
function pose(mixer, clip, seconds) {
  const root = /** @type {Object3D} */ (mixer.getRoot());
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.time = Math.min(seconds, clip.duration);
  mixer.update(0);
  root.updateMatrixWorld(true);
  // A skinned mesh's bounds are those of its rest pose.
  for (const mesh of root.getObjectsByProperty("isSkinnedMesh", true)) mesh.frustumCulled = false;
  return () => {
    action.stop();
    root.updateMatrixWorld(true);
  };
}
