// Makes each press count once.

import { doubleTapMs } from "/assets/dom.js";

const doubleTapPixels = 24;

/**
 * Swallows the second half of a double tap if the first half put something else under it. A quick tap beside a
 * control that is still there goes through. It listens to the whole page, since a board's dialogs are outside it.
 */
export function swallowEchoes() {
  /** @type {{press: PointerEvent, control: Element | null} | undefined} */
  let last;
  let echo = false;
  const controlAt = (/** @type {PointerEvent} */ { x, y }) => document.elementFromPoint(x, y)?.closest("button") ?? null;

  document.addEventListener("pointerdown", (press) => {
    echo = !!last && press.timeStamp - last.press.timeStamp < doubleTapMs
      && Math.hypot(press.x - last.press.x, press.y - last.press.y) < doubleTapPixels && controlAt(last.press) !== last.control;
    last = { press, control: controlAt(press) };
  }, true);
  document.addEventListener("click", (event) => {
    if (!echo || event.detail === 0) return; // a key's click has no detail
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

/**
 * Marks a control while its move is on the way, and until then takes another press of it for the same one.
 * @param {Element} control
 * @param {() => Promise<boolean>} play
 * @returns {Promise<boolean>} Whether this press made the move.
 */
export async function playOnce(control, play) {
  if (control.matches(".sent")) return false;
  control.classList.add("sent");
  try {
    return await play();
  } finally {
    control.classList.remove("sent");
  }
}
