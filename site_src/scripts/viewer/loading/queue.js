/** @typedef {{ rank: number, start: () => void }} Waiting */

/**
 * Runs jobs in lanes of fixed width. Within a lane the lowest rank goes first, then the oldest.
 * @template {string} Lane
 */
export class Queue {
  /** @type {Map<string, { free: number, waiting: Waiting[] }>} */
  #lanes = new Map();

  /** @param {Record<Lane, number>} widths how many jobs each lane runs at once */
  constructor(widths) {
    for (const [name, free] of Object.entries(widths)) this.#lanes.set(name, { free, waiting: [] });
  }

  /**
   * An aborted job that is still waiting never starts. One that is running keeps its place until it
   * ends, so the width holds; it should watch the signal itself.
   * @template T
   * @param {Lane} laneName
   * @param {() => Promise<T>} job
   * @param {{ signal: AbortSignal, rank?: number }} options
   * @returns {Promise<T>}
   */
  async run(laneName, job, { signal, rank = 0 }) {
    const lane = /** @type {{ free: number, waiting: Waiting[] }} */ (this.#lanes.get(laneName));
    signal.throwIfAborted();
    if (lane.free > 0) lane.free--;
    else await waitForTurn(lane.waiting, rank, signal);
    try {
      signal.throwIfAborted();
      return await job();
    } finally {
      const next = lane.waiting.shift();
      if (next) next.start();
      else lane.free++;
    }
  }
}

/**
 * @param {Waiting[]} waiting
 * @param {number} rank
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
function waitForTurn(waiting, rank, signal) {
  return new Promise((resolve, reject) => {
    const leave = () => {
      waiting.splice(waiting.indexOf(entry), 1);
      reject(signal.reason);
    };
    const entry = {
      rank,
      start() {
        signal.removeEventListener("abort", leave);
        resolve();
      },
    };
    signal.addEventListener("abort", leave, { once: true });
    waiting.splice(waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, entry);
  });
}
