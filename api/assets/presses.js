// Telling the second half of a double tap from a new press.

import { doubleTapMs } from "../dom.js";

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
    if (left > 0) await new Promise((done) => setTimeout(done, left + 1));
  }
}
