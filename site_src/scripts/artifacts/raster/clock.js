// The one time that every clip of a comparison keeps to. A shorter clip holds its last frame.

export class Clock {
  /** In seconds. */
  time = 0;
  duration = 0;
  rate = 1;
  /** What the reader has asked for. */
  isPlaying = false;
  /** Whether it is waiting for a clip that is still loading. */
  isHeld = false;
  /** @type {number | undefined} */
  #lastTick;

  get isRunning() {
    return this.isPlaying && !this.isHeld;
  }

  /**
   * @param {number} now In milliseconds.
   * @param {{duration: number, isWaiting: boolean}[]} clips
   */
  tick(now, clips) {
    this.duration = Math.max(0, ...clips.map((clip) => clip.duration));
    this.isHeld = this.isPlaying && clips.some((clip) => clip.isWaiting);
    if (this.isRunning) this.time += (this.rate * (now - (this.#lastTick ?? now))) / 1000;
    // Until a clip has said how long it is, a time that a link named must stand.
    const isMeasured = clips.length > 0 && clips.every((clip) => clip.duration || !clip.isWaiting);
    if (isMeasured && this.time > this.duration) this.time = this.isPlaying ? 0 : this.duration;
    this.#lastTick = this.isRunning && this.duration ? now : undefined;
  }
}
