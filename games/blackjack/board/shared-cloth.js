// What lies on a shared table: the dealer's side, the call with its clock, and the seats.

import { beat, el, fill, glide, glideFrom } from "/assets/dom.js";
import { roundMoney } from "/assets/format.js";
import { nameAndTag, named } from "/assets/names.js";
import { turnClock } from "/assets/turn-clock.js";
import { dealerHand, motto, purse, remarkOn, shoe, spot } from "./cloth.js";
import { asSoloView, ownFacts, ownSeat } from "./shared-view.js";
import { handsInWords, isSettled, missesBeforeWarning, stateOf, tablePrompt } from "./shared-words.js";

/** @import { SharedScene } from "./shared-view.js" */

/** The clock runs while cards are dealt, so all of a move's cards have left the shoe within this time. */
const dealMs = 600;
const slowestCardMs = 220;

/** @param {number} cents */
const changeTag = (cents) => el("b", { class: `gain ${cents > 0 ? "good" : cents < 0 ? "bad" : "muted"}` }, cents > 0 && "+", roundMoney(cents));

/**
 * One place at the table. It is drawn for the eye, and written out for a screen reader.
 * @param {SharedScene} scene
 * @param {number} number
 * @param {API.BlackjackTableView} [lastRound] Its hands stay where there is no new bet.
 */
function place(scene, number, lastRound) {
  const { view, viewer } = scene;
  const sitter = view.seats.find(({ seat }) => seat === number);
  const left = view.departed?.find(({ seat }) => seat === number);
  const holder = left ?? sitter;
  const across = (2 * number - view.seat_count - 1) / Math.max(view.seat_count - 1, 4);
  const attributes = { "data-seat": number, style: { "--rise": across ** 2 } };
  if (!holder) {
    return el("li", { ...attributes, class: "seat free" }, el("span", { class: "unseen" }, `Seat ${number}: `), el("span", { class: "note" }, scene.over ? "Empty" : "Free seat"));
  }

  const isOwn = sitter?.player === viewer;
  const toPlay = view.turn === holder.player && !left;
  const next = left && sitter && (isOwn ? "You are next" : `${named(scene, sitter.player)} is next`);
  const state = left ? ["Left", next].filter(Boolean).join(" · ") : stateOf(scene, holder);
  const old = holder.hands.length === 0 ? lastRound?.seats.find(({ player, hands }) => player === holder.player && hands.length > 0) : undefined;
  const shown = old ?? holder;
  const [name, tag] = nameAndTag(scene, holder.player);
  const inWords = [`Seat ${number}: ${named(scene, holder.player)}${holder.player === viewer ? " (you)" : ""}.`,
    toPlay && "To play.", state && state.replace(/(?<!\?)$/, "."), handsInWords(holder)];
  const classes = ["seat", isOwn && "own", left && "departed", old && "old", holder.awaited && "awaited", holder.missed === missesBeforeWarning && "warned"];
  return el("li", { ...attributes, class: classes.filter(Boolean).join(" "), "aria-current": toPlay },
    el("span", { class: "unseen" }, inWords.filter(Boolean).join(" ")),
    el("div", { class: "hands", "data-count": shown.hands.length, "aria-hidden": true },
      shown.hands.map((hand, at) => {
        const node = spot(hand, at, asSoloView(view, shown));
        node.dataset.result = hand.result ?? "";
        return node;
      }),
      state && el("span", { class: "note" }, state)),
    el("div", { class: "plate", "aria-hidden": true },
      isOwn && !left && el("span", { class: "you" }, "You"),
      el("bdi", { title: name }, name), tag && el("span", { class: "name-tag" }, tag),
      isSettled(shown) && changeTag(shown.change)));
}

export class SharedCloth {
  #purse = el("div", { class: "purse" });
  #shoe = el("div", { class: "shoe" });
  #dealer = el("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
  #motto = el("div", { class: "motto" });
  #words = el("p");
  #clock = turnClock();
  #call = el("div", { class: "call" }, this.#words, this.#clock.node);
  #seats = el("ol", { class: "seats", "aria-label": "Seats" });
  node = el("div", { class: "cloth" }, this.#purse, this.#shoe, this.#dealer, this.#motto, this.#call, this.#seats);
  /**
   * The server clears a round at anyone's next bet, which may come before the others have seen how it ended.
   * @type {SharedScene | undefined}
   */
  #settled;

  /** @param {boolean} live False in a replay, which has no running clock and nobody's funds. */
  constructor(live) {
    this.live = live;
  }

  /** @param {SharedScene} scene */
  show(scene) {
    const { view } = scene;
    if (view.phase === "payout") this.#settled = scene;
    const justSettled = view.phase === "betting" && this.#settled?.id === scene.id && this.#settled.view.cards_left === view.cards_left;
    const lastRound = justSettled ? this.#settled?.view : undefined;
    const own = ownSeat(scene);

    fill(this.#purse, this.live && own && purse(asSoloView(view, own), scene.balance));
    fill(this.#shoe, shoe(view));
    fill(this.#dealer, dealerHand(lastRound ?? view));
    this.#dealer.classList.toggle("old", justSettled);
    fill(this.#motto, motto(view));
    const remark = view.phase !== "insurance" && remarkOn(ownFacts(scene));
    fill(this.#words, remark && [el("small", {}, remark), " "], tablePrompt(scene));
    this.#call.classList.toggle("yours", Boolean(own?.awaited));
    this.#clock.set(view.deadline, this.live);
    this.#seats.dataset.others = String(view.seat_count - (own ? 1 : 0));
    fill(this.#seats, Array.from({ length: view.seat_count }, (_, at) => place(scene, at + 1, lastRound)));
  }

  /**
   * Brings what has just been shown onto the table: the cards from the shoe, and then the totals and results.
   * @param {API.BlackjackTableFact[]} facts
   */
  async act(facts) {
    const spotOf = (/** @type {API.BlackjackTableFact} */ { seat, hand = 0 }) => (seat ? this.#seats.children[seat - 1].querySelectorAll(".spot")[hand] : this.#dealer);
    for (const fact of facts.filter(({ type }) => type === "bet_placed" || type === "doubled")) {
      spotOf(fact)?.querySelector(".casino-chip")?.animate({ translate: ["0 30px", "0 0"], opacity: [0, 1] }, glide);
    }
    const steps = facts.filter(({ type }) => ["card_shown", "hole_dealt", "hole_shown"].includes(type));
    if (steps.length === 0) return;
    const gap = Math.min(dealMs / steps.length, slowestCardMs);
    const top = (this.#shoe.querySelector(".backs > :last-child") ?? this.#shoe).getBoundingClientRect();
    const end = (steps.length - 1) * gap + glide.duration;
    const appear = (/** @type {Element} */ part, /** @type {number} */ delay, duration = 120) => part.animate({ opacity: [0, 1] }, { delay, duration, fill: "backwards" });

    steps.forEach((fact, at) => {
      const where = spotOf(fact), delay = at * gap;
      const cards = [...where.querySelectorAll(".fan .card")];
      if (fact.type === "hole_shown") {
        if (!facts.some(({ type }) => type === "hole_dealt")) cards[1].animate({ scale: ["0 1", "1 1"] }, { ...glide, delay, fill: "backwards" });
      } else {
        const later = steps.slice(at + 1).filter((other) => other.type !== "hole_shown" && spotOf(other) === where);
        const dealt = cards[cards.length - 1 - later.length];
        glideFrom(dealt, top, { ...glide, delay });
        appear(dealt, delay, 1);
      }
      for (const total of where.querySelectorAll(".points")) appear(total, end);
    });
    this.node.classList.add("dealing");
    await beat(end);
    this.node.classList.remove("dealing");
  }
}
