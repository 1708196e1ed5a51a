// Makes each press count once, by telling the second half of a double tap from a new press. It listens to the whole
// page, since the first half may open or close a dialog.

import { doubleTapMs, notice, sleep } from "./dom.js";

/** @typedef {{x: number, y: number, at: number, key?: string, button?: Element | null}} Press */

/** Two taps this close together count as being in the same place. */
const samePlacePixels = 24;

const isNear = (/** @type {Press} */ a, /** @type {{x: number, y: number}} */ b) => Math.hypot(a.x - b.x, a.y - b.y) < samePlacePixels;
const buttonAt = (/** @type {{x: number, y: number}} */ { x, y }) => document.elementFromPoint(x, y)?.closest("button") ?? null;

/** The latest press of a pointer or a key. @type {Press} */
let latest = { x: 0, y: 0, at: 0 };
/** The latest press of a pointer, unless it became a drag. @type {Press | undefined} */
let lastTap;
let secondTap = false;
let buttonWasReplaced = false;

addEventListener("keydown", ({ key, timeStamp }) => (latest = { key, x: 0, y: 0, at: timeStamp }), true);
addEventListener("pointerdown", ({ x, y, timeStamp }) => {
  latest = { x, y, at: timeStamp, button: buttonAt({ x, y }) };
  const first = lastTap && timeStamp - lastTap.at < doubleTapMs && isNear(lastTap, latest) ? lastTap : undefined;
  secondTap = Boolean(first);
  buttonWasReplaced = first !== undefined && buttonAt(first) !== first.button;
  lastTap = latest;
}, true);
addEventListener("pointerup", (event) => {
  if (lastTap && !isNear(lastTap, event)) lastTap = undefined;
}, true);
// The system knows how slowly this player double-clicks.
addEventListener("mousedown", ({ detail }) => (secondTap ||= detail > 1), true);

/** Whether the latest press of a pointer was the second half of a double tap. */
export const isSecondTap = () => secondTap;

/** From now on, drops the second half of a double tap if the first half put another button under the finger. */
export function ignoreTapsOnReplacedButtons() {
  document.addEventListener("click", (event) => {
    if (!buttonWasReplaced || event.detail === 0) return; // a key's click has no detail
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

/**
 * Gives a control the class "sent" while its move is on the way, and ignores further presses of it until then.
 * @param {Element} control
 * @param {() => Promise<boolean>} play
 * @returns {Promise<boolean>} Whether this press made the move.
 */
export async function playOnce(control, play) {
  if (control.matches(".sent")) return false;
  control.classList.add("sent");
  return play().finally(() => control.classList.remove("sent"));
}

/** Once armed by a press, catches a second press of the same key or in the same place, whichever control is there by then. */
export class DoubleTapGuard {
  #first = latest;
  #until = 0;
  /** When each move that has no answer yet was pressed, by its key. @type {Map<string, number>} */
  #unanswered = new Map();

  /**
   * Makes a move, unless the guard catches its press or the same move is under way already.
   * @param {string} key Tells the move from any other.
   * @param {boolean} guard Whether this press arms the guard.
   * @param {() => Promise<boolean>} make Reports whether the move was made, which is also this method's result.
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

  /** Treats the press that is being handled as the first half of a double tap. */
  arm() {
    this.#first = latest;
    this.#until = performance.now() + doubleTapMs;
  }

  /** Whether the press that is being handled is the second half. */
  catches() {
    return performance.now() < this.#until && latest.key === this.#first.key && isNear(latest, this.#first);
  }

  /** Resolves when it is too late for a second half. */
  async lapse() {
    const left = this.#until - performance.now();
    if (left > 0) await sleep(left + 1);
  }
}
