const BUDGET_BYTES = 128 * 2 ** 20;

/** @typedef {{ readonly bytes: number, readonly idle: boolean, dispose(): void }} Holding */

/**
 * Keeps one entry per address, so that views share it, and drops idle ones when over budget.
 * @template {Holding} Entry
 */
export class Library {
  /** @type {Map<string, Entry>} least recently used first */
  #entries = new Map();
  #create;
  #budget;

  /** @param {(url: string) => Entry} create */
  constructor(create, budget = BUDGET_BYTES) {
    this.#create = create;
    this.#budget = budget;
  }

  /** CPU and GPU memory together. */
  get bytes() {
    return [...this.#entries.values()].reduce((sum, entry) => sum + entry.bytes, 0);
  }

  /**
   * Find or make the entry, and count it as just used.
   * @param {string} url
   */
  use(url) {
    const entry = this.#entries.get(url) ?? this.#create(url);
    this.#entries.delete(url);
    this.#entries.set(url, entry);
    return entry;
  }

  /** Entries in use always stay, even past the budget. */
  trim() {
    let excess = this.bytes - this.#budget;
    for (const [url, entry] of this.#entries) {
      if (!entry.idle || (excess <= 0 && entry.bytes > 0)) continue;
      excess -= entry.bytes;
      entry.dispose();
      this.#entries.delete(url);
    }
  }
}
