// The time left in a turn, by the house's clock.

import { runDown } from "./clock.js";
import { el } from "./dom.js";
import { several } from "./format.js";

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
    runDown(node, deadline, (seconds) => {
      node.textContent = `${seconds} s`;
      node.ariaLabel = `${several(seconds, "second")} left`;
      node.classList.toggle("hurry", seconds <= hurrySeconds);
    }, () => call === calls);
  }
  return { node, set };
}
