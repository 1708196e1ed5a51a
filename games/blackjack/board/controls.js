// The Blackjack player's choices, made from the moves that the server lists.

import { givesRefills } from "/assets/board.js";
import { el, handleSubmit, refill } from "/assets/dom.js";
import { roundMoney, words } from "/assets/format.js";
import { chipClass } from "./cloth.js";
import { tables } from "./rules.js";
import { netInWords } from "./words.js";

/** @import { Move } from "/assets/api.js" */
/** @import { Scene, Table } from "/assets/board.js" */

const highestBet = 500_00;

/** @param {Move} move */
const keyOf = (move) => (move.type === "bet" ? `bet-${Number(move.cents) / 100}` : move.type);

export class Controls {
  node = el("div", { class: "choices" });
  /** The control that made the last bet. The keyboard returns to it, so that one key bets the same again. */
  #lastBet = "";
  #lastCents = 0;
  #typed = "";

  /**
   * @param {Table} table
   * @param {(action: () => Promise<unknown>, doing: string) => void} press
   * @param {{repeat?: boolean}} [how] `repeat` adds a button for the last bet, where a clock leaves little time to type it.
   */
  constructor(table, press, { repeat = false } = {}) {
    this.repeat = repeat;
    this.table = table;
    this.press = press;
  }

  /** @param {string} text Why there is nothing to choose. */
  wait(text) {
    refill(this.node, el("p", { class: "waiting" }, text));
  }

  /** @param {Scene<API.BlackjackView>} scene */
  offer(scene) {
    const { view } = scene;
    const moves = scene.moves.filter((move) => move.type !== "leave");
    if (scene.over && scene.entry) refill(this.node, el("p", { class: "way-on" }, `Your entry is over. ${netInWords(view.net)}`));
    else if (scene.over) this.#offerOnly(`This shoe is over. ${netInWords(view.net)}`, scene.practice ? "Play with your own chips" : "Next shoe", this.table.again);
    else if (view.phase === "playing" || view.phase === "insurance") refill(this.node, el("div", { class: "row centred" }, moves.map((move) => this.#action(move, view))));
    else if (moves.length > 0) this.#bets(moves, scene);
    else if (scene.entry) this.#offerOnly("The purse is spent, and a contest has no refill.", "End entry", () => this.table.play({ type: "leave" }));
    else if (scene.practice) this.#offerOnly("Out of money. A practice purse cannot be refilled.", "New game", this.table.again);
    else if (givesRefills) this.#offerOnly("Out of money", "Refill to 200", this.table.refill);
    else refill(this.node, el("p", { class: "way-on" }, "Out of money. This house gives no refills."));
  }

  /** @param {Move} move */
  point(move) {
    for (const button of this.node.querySelectorAll("button")) button.classList.toggle("hinted", button.dataset.key === keyOf(move));
  }

  /**
   * @param {string} text
   * @param {string} label
   * @param {() => Promise<unknown>} action
   */
  #offerOnly(text, label, action) {
    const onclick = () => this.press(action, "One moment…");
    refill(this.node, el("p", { class: "way-on" }, text), el("button", { class: "primary", "data-key": "way-on", onclick }, label));
  }

  /**
   * @param {Move} move
   * @param {API.BlackjackView} view
   */
  #action(move, view) {
    const label = move.type === "insure" ? `Insure for ${roundMoney(view.insurance ?? 0)}` : move.type === "decline" ? "No insurance" : words(move.type);
    const usual = move.type === "hit" || move.type === "stand";
    return el("button", { class: usual ? "primary" : null, "data-key": keyOf(move), onclick: () => this.#play(move) }, label);
  }

  /**
   * @param {Move[]} bets
   * @param {Scene<API.BlackjackView>} scene
   */
  #bets(bets, { view, balance }) {
    const chips = bets.map((move) => {
      const cents = Number(move.cents);
      const onclick = () => this.#bet(cents, keyOf(move));
      return el("button", { class: chipClass(cents), "data-key": keyOf(move), "aria-label": `Bet ${cents / 100}`, onclick }, cents / 100);
    });
    refill(this.node,
      el("p", { class: "muted" }, view.phase === "betting" ? "Place your bet" : "Bet on the next hand"),
      el("div", { class: "rack" }, chips),
      tables[view.table].liberal && this.#anyBet(Number(bets[0].cents), Math.min(balance, highestBet)));
    if (!this.node.contains(document.activeElement)) return;
    /** @type {HTMLElement | null} */ (this.node.querySelector(`[data-key="${this.#lastBet}"]`))?.focus({ preventScroll: true });
  }

  /**
   * @param {number} least
   * @param {number} most
   */
  #anyBet(least, most) {
    const [min, max] = [least / 100, Math.floor(most / 100)];
    const field = el("input", {
      type: "number", inputmode: "numeric", name: "bet", required: true, min, max, step: 1, placeholder: `${min} to ${max}`,
      value: this.#typed, "aria-label": "Another amount", oninput: () => { this.#typed = field.value; },
    });
    const onsubmit = handleSubmit(() => this.#bet(field.valueAsNumber * 100, "bet-typed"));
    return el("form", { class: "row", onsubmit }, field, el("button", { "data-key": "bet-typed" }, "Bet"),
      this.repeat && this.#lastCents > 0 && this.#lastCents <= most &&
        el("button", { type: "button", class: "primary", "data-key": "bet-again", onclick: () => this.#bet(this.#lastCents, "bet-again") },
          `Repeat ${roundMoney(this.#lastCents)}`));
  }

  /**
   * @param {number} cents
   * @param {string} key
   */
  #bet(cents, key) {
    this.#lastBet = key;
    this.#lastCents = cents;
    this.#play({ type: "bet", cents });
  }

  /** @param {Move} move */
  #play(move) {
    this.press(() => this.table.play(move, { guard: true }), "Dealing…");
  }
}
