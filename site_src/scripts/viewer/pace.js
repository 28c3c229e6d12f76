/** A frame slower than this looks rough. */
const SMOOTH_MS = 45;
/** One faster than this has time to spare. It allows for screens held to 30 Hz to save power. */
const SPARE_MS = 36;
/** Rotation that stays this slow at the lowest resolution is not worth the page's time. */
const HOPELESS_MS = 90;
const HOPELESS_FRAMES = 3;
const LEAST_SCALE = 0.5;
const SCALE_STEP = 0.8;
const LONGEST_REST_MS = 1000;

/** Learns from what moving frames cost how sharp they can be, and whether rotation is affordable. */
export class Pace {
  /** The resolution of moving frames, as a share of the sharp one. */
  scale = 1;
  #hopelessRun = 0;

  get overloaded() {
    return this.#hopelessRun >= HOPELESS_FRAMES;
  }

  /** @param {number} ms from the start of a moving frame to the start of the next */
  record(ms) {
    this.#hopelessRun = ms > HOPELESS_MS && this.scale === LEAST_SCALE ? this.#hopelessRun + 1 : 0;
    if (ms > SMOOTH_MS)
      this.scale = Math.max(LEAST_SCALE, this.scale * Math.min(SCALE_STEP, Math.sqrt(SMOOTH_MS / ms)));
    else if (ms < SPARE_MS) this.scale = Math.min(1, this.scale * 1.02);
  }

  /** Start afresh, as when the reader asks for rotation. */
  forgive() {
    this.#hopelessRun = 0;
  }
}

/**
 * How long work that nobody asked for waits after a frame, so that a slow machine keeps most of its
 * time for the page.
 * @param {number} ms what the frame cost
 */
export const restAfter = (ms) => (ms > SMOOTH_MS ? Math.min(ms * 2, LONGEST_REST_MS) : 0);
