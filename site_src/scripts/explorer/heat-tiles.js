// The heat map's cells, which come in tiles as they are asked for.

import { element, refill } from "../shared/elements.js";
import { DownloadError, loadJson } from "../shared/files.js";
import { downloadFailure } from "../shared/frame.js";
import { heatCell } from "../shared/results.js";

export class HeatTiles {
  /** Holds a notice while a tile has failed. */
  trouble = element("div");
  /** Called when `cell` may have more to give. */
  onChange = () => {};
  /** @type {Map<number, import("../types/site-explorer-data.js").HeatTile | null>} Null while a tile loads. */
  #loaded = new Map();
  /** @type {Map<number, number>} Each case's column in the tiles, by its position in the track. */
  #columns;
  #track;

  /** @param {import("../types/site-explorer-data.js").ExplorerIndex} track */
  constructor(track) {
    this.#track = track;
    this.#columns = new Map(track.heatMap.order.map((position, column) => [position, column]));
  }

  /** @param {number} position A case's. */
  columnOf(position) {
    return this.#columns.get(position) ?? 0;
  }

  /** Fetches the tile that holds a case. @param {number} position */
  async load(position) {
    const number = this.#numberOf(position);
    this.#loaded.set(number, null);
    this.#loaded.set(number, await loadJson(this.#track.heatMap.tiles[number]));
  }

  /**
   * Null until its tile has come.
   * @param {number} row
   * @param {number} position
   */
  cell(row, position) {
    const number = this.#numberOf(position);
    if (!this.#loaded.has(number)) this.#loadOrOfferRetry(position);
    const tile = this.#loaded.get(number);
    const column = this.columnOf(position) % this.#track.heatMap.tileCases;
    return tile ? heatCell(tile, { column, row, rowCount: this.#track.models.length }) : null;
  }

  /** @param {number} position */
  #numberOf(position) {
    return Math.floor(this.columnOf(position) / this.#track.heatMap.tileCases);
  }

  /** @param {number} position */
  async #loadOrOfferRetry(position) {
    try {
      await this.load(position);
      this.onChange();
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      refill(
        this.trouble,
        downloadFailure(() => this.#retry()),
      );
    }
  }

  #retry() {
    refill(this.trouble);
    for (const [number, tile] of this.#loaded) if (!tile) this.#loaded.delete(number);
    this.onChange();
  }
}
