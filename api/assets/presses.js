// Telling the second half of a double tap from a new press.

import { doubleTapMs, notice, sleep } from "/assets/dom.js";

/** @typedef {{key?: string, x: number, y: number}} Press */

/** A finger does not land twice on the same pixel. */
const samePlacePixels = 24;

/** @type {Press} */
let latest = { x: 0, y: 0 };
addEventListener("pointerdown", ({ clientX, clientY }) => (latest = { x: clientX, y: clientY }), true);
addEventListener("keydown", ({ key }) => (latest = { key, x: 0, y: 0 }), true);

/** It goes by the place and not by the control, since the first half may have put another control there. */
export class DoubleTapGuard {
  #first = latest;
  #until = 0;
  /** When each move that has no answer yet was pressed, by its key. @type {Map<string, number>} */
  #unanswered = new Map();

  /**
   * Makes a move, unless its press is a second half or the same move is under way already.
   * @param {string} key Tells the move from any other.
   * @param {boolean} guard Whether the press is a first half.
   * @param {() => Promise<boolean>} make Reports whether the move was made, as this does.
   */
  async once(key, guard, make) {
    if (this.catches()) return false;
    const pressedAt = this.#unanswered.get(key);
    if (pressedAt !== undefined) {
      if (performance.now() - pressedAt > doubleTapMs) notice("Your first press is still on its way, so this one was not made.");
      return false;
    }
    if (guard) this.arm();
    this.#unanswered.set(key, performance.now());
    return make().finally(() => this.#unanswered.delete(key));
  }

  /** Takes the press that is being handled as a first half. */
  arm() {
    this.#first = latest;
    this.#until = performance.now() + doubleTapMs;
  }

  /** Whether the press that is being handled is a second half. */
  catches() {
    const { key, x, y } = this.#first;
    return performance.now() < this.#until && latest.key === key && Math.hypot(latest.x - x, latest.y - y) < samePlacePixels;
  }

  /** Resolves when no second half can come. */
  async lapse() {
    const left = this.#until - performance.now();
    if (left > 0) await sleep(left + 1);
  }
}
