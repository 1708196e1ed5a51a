// A game's frames, fetched as they are needed. All of them can come to gigabytes, so only a few pages are kept.

import { get } from "../api.js";
import { viewpoint } from "./viewpoint.js";

/** @import { Frame, List } from "../api.js" */

/** The most frames asked for at once. The server sends fewer when they pass a megabyte. */
const pageFrames = 200;
const pagesKept = 8;

export class FrameCache {
  /**
   * The page that was used last comes first.
   * @type {Frame[][]}
   */
  #pages = [];
  /** @type {Promise<void> | undefined} */
  #fetching;

  /**
   * @param {string} id
   * @param {{raw?: boolean, unveil?: boolean}} query
   */
  constructor(id, query) {
    this.id = id;
    this.query = query;
  }

  /** @param {number} version */
  async at(version) {
    const page = await this.pageWith(version);
    return page[version - page[0].version];
  }

  /**
   * A page that is fetched begins at the version, since only its first frame is sure to come.
   * @param {number} version
   */
  async pageWith(version) {
    for (;;) {
      const page = this.#pages.find((frames) => frames[version - frames[0].version]);
      if (page) {
        this.#keep(page);
        return page;
      }
      this.#fetching ??= this.#fetch(version).finally(() => (this.#fetching = undefined));
      await this.#fetching;
    }
  }

  /** @param {number} from */
  async #fetch(from) {
    const query = { ...this.query, player: viewpoint.player, from, limit: pageFrames };
    const { items } = /** @type {List<Frame>} */ (await get(`/games/${this.id}/replay`, query));
    if (items[0]?.version !== from) throw new Error(`The replay has no move ${from}.`);
    this.#keep(items);
  }

  /** @param {Frame[]} page */
  #keep(page) {
    this.#pages = [page, ...this.#pages.filter((other) => other !== page)].slice(0, pagesKept);
  }

  /**
   * Keeps a frame from the event stream, which carries no raw lines.
   * @param {Frame} frame
   */
  hear(frame) {
    if (!this.query.raw) this.#keep([frame]);
  }
}
