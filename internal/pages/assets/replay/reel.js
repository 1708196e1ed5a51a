// A game's frames, fetched a page at a time as they are needed.

import { get } from "../api.js";

/** @import { Frame, List } from "../api.js" */
/** @typedef {Frame & {change?: number, line?: string}} Still */

/** The most that the server gives. It plays a game from its start for each page, so few large ones are cheapest. */
export const pageSize = 1000;

export class Reel {
  /**
   * Version N is at N − 1. Pages that have not been fetched are holes.
   * @type {Still[]}
   */
  frames = [];
  /** @type {Map<number, Promise<void>>} */
  #fetching = new Map();

  /**
   * @param {string} id
   * @param {{raw?: boolean, unveil?: boolean}} query
   */
  constructor(id, query) {
    this.id = id;
    this.query = query;
  }

  /**
   * Gives a frame, once its page is whole up to the game's last version.
   * @param {number} version
   * @param {number} last
   */
  async at(version, last) {
    const start = version - ((version - 1) % pageSize);
    const end = Math.min(start + pageSize - 1, last);
    while (this.#fetching.has(start)) await this.#fetching.get(start);
    let from = start;
    while (from <= end && this.frames[from - 1]) from++;
    if (from <= end) {
      const fetched = this.#fetch(from, end).finally(() => this.#fetching.delete(start));
      this.#fetching.set(start, fetched);
      await fetched;
    }
    return this.frames[version - 1];
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  async #fetch(from, to) {
    const page = /** @type {List<Still>} */ (await get(`/games/${this.id}/replay`, { ...this.query, from, limit: to - from + 1 }));
    for (const frame of page.items) this.frames[frame.version - 1] = frame;
  }

  /**
   * Keeps a frame from the event stream, which carries no raw lines.
   * @param {Still} frame
   */
  hear(frame) {
    if (!this.query.raw) this.frames[frame.version - 1] = frame;
  }
}
