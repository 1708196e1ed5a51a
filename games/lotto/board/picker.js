// The slip on which a player marks their own numbers. It is built once for a draw and changed in
// place, so other people's purchases leave its marks and the focus alone.

import { el, fill } from "/assets/dom.js";
import { money } from "/assets/format.js";
import { whiteBalls } from "./view.js";

/** @import { Move } from "/assets/api.js" */

/**
 * A grid of numbers that is one stop for Tab, with the arrow keys inside it.
 * @param {"white" | "mega"} name
 * @param {string} title
 * @param {number} pool
 * @param {number} wanted
 * @param {() => void} onChange
 */
function numberGrid(name, title, pool, wanted, onChange) {
  /** @type {number[]} */
  let marked = [];
  const tally = el("span");
  /** @type {HTMLButtonElement[]} */
  const buttons = Array.from({ length: pool }, (_, i) =>
    el("button", { "data-key": `${name}-${i + 1}`, tabindex: i ? -1 : 0, onclick: () => toggle(i + 1), onfocus: () => rove(i) }, i + 1));
  const grid = el("div", { class: `lotto-grid ${name}`, role: "group", "aria-label": title, onkeydown: steer }, buttons);

  /** @param {number} at */
  const rove = (at) => buttons.forEach((button, i) => (button.tabIndex = i === at ? 0 : -1));

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const at = buttons.findIndex((button) => button === event.target);
    const across = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - across, ArrowDown: at + across, Home: 0, End: pool - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons[to]?.focus();
  }

  /**
   * One mark too many takes the place of the last one.
   * @param {number} number
   */
  function toggle(number) {
    mark(marked.includes(number) ? marked.filter((other) => other !== number) : [...marked.slice(0, wanted - 1), number]);
    onChange();
  }

  /** @param {number[]} numbers */
  function mark(numbers) {
    marked = numbers;
    buttons.forEach((button, i) => (button.ariaPressed = String(marked.includes(i + 1))));
    fill(tally, `${marked.length} of ${wanted}`);
  }

  function complete() {
    const numbers = new Set(marked);
    while (numbers.size < wanted) numbers.add(1 + Math.floor(Math.random() * pool));
    mark([...numbers]);
  }

  mark([]);
  return { node: el("div", {}, el("p", {}, title, tally), grid), marked: () => marked, full: () => marked.length === wanted, clear: () => mark([]), complete };
}

/**
 * @param {API.LottoView} view
 * @param {(move: Move) => Promise<boolean>} buy
 */
export function buildPicker(view, buy) {
  const white = numberGrid("white", "White balls", view.white_pool, whiteBalls, update);
  const mega = numberGrid("mega", "Mega ball", view.mega_pool, 1, update);
  const ready = () => white.full() && mega.full();
  const submit = el("button", { class: "primary", "data-key": "buy-ticket", onclick: buyTicket }, `Buy for ${money(view.price)}`);

  // A disabled button would drop the focus as the slip is cleared.
  function update() {
    submit.ariaDisabled = String(!ready());
  }

  /** @param {"clear" | "complete"} action */
  function both(action) {
    white[action]();
    mega[action]();
    update();
  }

  async function buyTicket() {
    if (ready() && (await buy({ type: "buy", white: white.marked(), mega: mega.marked()[0] }))) both("clear");
  }

  update();
  return el("details", { class: "lotto-slip", open: matchMedia("(width >= 860px)").matches },
    el("summary", { "data-key": "slip" }, "Pick your own numbers"), white.node, mega.node,
    el("div", { class: "row" },
      el("button", { "data-key": "complete", onclick: () => both("complete") }, "Fill in"),
      el("button", { "data-key": "clear", onclick: () => both("clear") }, "Clear"),
      submit));
}
