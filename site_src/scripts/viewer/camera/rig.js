import { framePose } from "./framing.js";
import { axesOf, between, halfHeightAt, point, radiusOf } from "./pose.js";

/** @import { Bounds, Pose } from "./pose.js" */

const TURN_MS = 50_000;
const GLIDE_MS = 220;
const MOST_PITCH = Math.PI / 2 - 0.01;
const NEAREST = 0.02;
const FARTHEST = 4;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** One camera and one framing, for a view or for a group of linked views. Knows nothing of the page. */
export class Rig {
  /** @type {Bounds | null} */
  bounds = null;
  /** @type {Pose | null} where the camera starts, and where a reset takes it */
  home = null;
  /** @type {Pose | null} */
  pose = null;
  rotating = true;
  /** Whether moves ease in. Off for readers who ask for reduced motion. */
  glides = true;
  /** @type {{ to: Pose, msLeft: number } | null} */
  #glide = null;

  get gliding() {
    return this.#glide !== null;
  }

  /** Where the camera will come to rest. */
  get goal() {
    return this.#glide?.to ?? this.pose;
  }

  /**
   * A camera that was placed before the framing stays where it is.
   * @param {Bounds} bounds
   * @param {Pose | null} reference
   */
  frame(bounds, reference) {
    this.bounds = bounds;
    this.home = reference ?? framePose(bounds);
    this.pose ??= this.home;
  }

  forgetFraming() {
    this.bounds = this.home = this.pose = this.#glide = null;
  }

  /** @param {Pose | null} pose null for home */
  place(pose) {
    this.pose = pose ?? this.home;
    this.#glide = null;
  }

  reset() {
    if (!this.pose || !this.home) return;
    const turns = Math.round((this.pose.yaw - this.home.yaw) / (2 * Math.PI));
    this.pose = { ...this.pose, yaw: this.pose.yaw - turns * 2 * Math.PI };
    this.#moveTo(this.home);
  }

  /** @param {number} yaw @param {number} pitch in radians */
  orbit(yaw, pitch) {
    const { goal } = this;
    if (!goal) return;
    this.#moveTo({ ...goal, yaw: goal.yaw + yaw, pitch: clamp(goal.pitch + pitch, -MOST_PITCH, MOST_PITCH) });
  }

  /** @param {number} across @param {number} upward in heights of the frame */
  pan(across, upward) {
    const { goal } = this;
    if (!goal) return;
    const { right, up } = axesOf(goal);
    const height = 2 * goal.distance * halfHeightAt(goal.fov);
    const target = point((axis) => goal.target[axis] + (right[axis] * across + up[axis] * upward) * height);
    this.#moveTo({ ...goal, target });
  }

  /**
   * @param {number} factor above 1 moves away
   * @returns {boolean} false at the end of the range
   */
  zoom(factor) {
    const { goal, home, bounds } = this;
    if (!goal || !home || !bounds) return false;
    const nearest = Math.min(goal.distance, home.distance * NEAREST);
    const farthest = Math.max(goal.distance, Math.max(home.distance, radiusOf(bounds) * 2) * FARTHEST);
    const distance = clamp(goal.distance * factor, nearest, farthest);
    if (distance === goal.distance) return false;
    this.#moveTo({ ...goal, distance });
    return true;
  }

  /** Carry on with a glide. @param {number} ms since the last frame */
  advance(ms) {
    const glide = this.#glide;
    if (!glide || !this.pose) return;
    const remaining = Math.max(0, 1 - ms / glide.msLeft);
    glide.msLeft -= ms;
    if (remaining) this.pose = between(this.pose, glide.to, 1 - remaining ** 3);
    else this.place(glide.to);
  }

  /** Carry on with the rotation. @param {number} ms since the last frame */
  turn(ms) {
    if (this.pose) this.pose = { ...this.pose, yaw: this.pose.yaw + (2 * Math.PI * ms) / TURN_MS };
  }

  /** @param {Pose} to */
  #moveTo(to) {
    this.rotating = false;
    if (this.glides) this.#glide = { to, msLeft: GLIDE_MS };
    else this.place(to);
  }
}
