// The time left in a turn, by the house's clock.

import { houseNow } from "./clock.js";
import { el } from "./dom.js";

const hurrySeconds = 5;

/** A countdown. A screen reader reads it only when asked, since a timer is no live region. */
export function turnClock() {
  const node = el("span", { class: "turn-clock", role: "timer", hidden: true });
  let calls = 0;

  /**
   * @param {string} [deadline] In RFC 3339. Without one, the clock is hidden.
   * @param {boolean} [running] False in a replay, where it is hidden too.
   */
  function set(deadline, running = true) {
    const call = ++calls;
    node.hidden = !deadline || !running;
    if (!deadline || !running) return;
    const tick = async () => {
      const left = Math.max(0, Date.parse(deadline) - (await houseNow()));
      if (call !== calls) return;
      const seconds = Math.ceil(left / 1000);
      node.textContent = `${seconds} s`;
      node.ariaLabel = `${seconds} ${seconds === 1 ? "second" : "seconds"} left`;
      node.classList.toggle("hurry", seconds <= hurrySeconds);
      if (left > 0) setTimeout(tick, left % 1000 || 1000);
    };
    tick();
  }
  return { node, set };
}
