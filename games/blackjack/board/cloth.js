// What lies on the Blackjack table: the funds, the shoe, the dealer's cards and the player's hands.

import { card } from "/assets/cards.js";
import { beat, el, fill, glide, glideFrom, motion } from "/assets/dom.js";
import { fundsTone, money, roundMoney, several, signedMoney } from "/assets/format.js";
import { faceDown, resultWords } from "./round.js";
import { tables } from "./rules.js";

const cardsPerBack = 13;

/**
 * The class of a chip, coloured as a casino's are.
 * @param {number} cents
 */
export const chipClass = (cents) => `casino-chip from-${[500, 100, 50, 20, 10].find((least) => cents >= least * 100) ?? 5}`;

/** @param {string[]} cards */
const fan = (cards) => el("div", { class: "fan" }, cards.map((code) => el("span", {}, card(code))));

/**
 * @param {API.BlackjackHandView} hand
 * @param {number} at
 * @param {API.BlackjackView} view
 */
export function spot(hand, at, view) {
  const split = view.hands.length > 1;
  const active = split && view.phase === "playing" && at === view.active;
  const label = split ? `Hand ${at + 1}` : "Player";
  return el("div", { class: "spot", role: "group", "aria-label": label, "aria-current": active },
    fan(hand.cards),
    el("div", { class: "tally" },
      hand.bet > 0 && el("span", { class: chipClass(hand.bet) }, el("span", { class: "unseen" }, "Bet "), hand.bet / 100),
      hand.total > 0 && el("span", { class: hand.total > 21 ? "points bad" : "points" },
        hand.soft && hand.total < 21 && !hand.result && el("small", {}, "soft "), hand.total),
      hand.result && el("strong", { class: "outcome", "data-result": hand.result }, resultWords[hand.result])));
}

/**
 * @param {API.BlackjackView} view
 * @param {number} funds
 * @param {string} [name]
 */
export function purse(view, funds, name = "Funds") {
  const mood = view.phase !== "payout" || view.change === 0 ? "muted" : view.change > 0 ? "good" : "bad";
  return [el("small", {}, name),
    el("strong", { class: fundsTone(funds) }, money(funds)),
    view.hands.length > 0 && el("span", { class: `change ${mood}` }, el("span", { class: "unseen" }, "This hand "), signedMoney(view.change))];
}

/** @param {Pick<API.BlackjackView, "table" | "cards_left">} view */
export function shoe(view) {
  const backs = Math.ceil(view.cards_left / cardsPerBack);
  return [
    el("div", { class: "backs", "aria-hidden": true, style: { "--step": tables[view.table].decks > 1 ? "1.5px" : "6px" } },
      Array.from({ length: backs }, (_, i) => el("span", { style: { "--at": backs - 1 - i } }, card(faceDown)))),
    el("small", {}, several(view.cards_left, "card"))];
}

/** @param {Pick<API.BlackjackView, "dealer">} view */
export const dealerHand = ({ dealer }) => [
  el("div", { class: "tally" }, el("small", {}, "Dealer"),
    dealer.total > 0 && el("span", { class: dealer.total > 21 ? "points bad" : "points" }, dealer.total)),
  fan(dealer.cards)];

/** @param {Pick<API.BlackjackView, "table">} view */
export const motto = (view) => [
  el("p", {}, "Blackjack pays 3 to 2"),
  el("small", {}, `Dealer ${tables[view.table].hitsSoft17 ? "hits soft 17" : "stands on all 17s"} · Insurance pays 2 to 1`)];

export class Cloth {
  #purse = el("div", { class: "purse" });
  #shoe = el("div", { class: "shoe" });
  #dealer = el("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
  #motto = el("div", { class: "motto" });
  #hands = el("div", { class: "hands" });
  fundsName = "Funds";
  node = el("div", { class: "cloth" }, this.#purse, this.#shoe, this.#dealer, this.#motto, this.#hands);

  /**
   * @param {API.BlackjackView} view
   * @param {number} funds
   * @param {string} [remark] Takes the place of the words printed on the cloth.
   */
  show(view, funds, remark) {
    fill(this.#purse, purse(view, funds, this.fundsName));
    fill(this.#shoe, shoe(view));
    fill(this.#dealer, dealerHand(view));
    fill(this.#motto, remark ? el("p", { class: "remark" }, remark) : motto(view));
    this.#hands.dataset.count = String(view.hands.length);
    fill(this.#hands, view.hands.length ? view.hands.map((hand, at) => spot(hand, at, view)) : el("div", { class: "spot" }, fan([])));
  }

  /** Every card in play: the dealer's, then each hand's. A split leaves this order as it was. */
  #cards = () => [...this.node.querySelectorAll(".fan .card")];

  /**
   * Moves the table on by one fact, and resolves when the next may follow.
   * @param {API.BlackjackFact} fact
   * @param {API.BlackjackView} view After the fact.
   * @param {number} funds
   */
  async act(fact, view, funds) {
    if (fact.type === "hole_shown") {
      await beat(200);
      this.#cards()[1].animate({ scale: ["1 1", "0 1"] }, { duration: 130, easing: "ease-in", fill: "forwards" });
      await beat(130);
      this.show(view, funds);
      this.#cards()[1].animate({ scale: ["0 1", "1 1"] }, { duration: 130, easing: "ease-out" });
      return beat(500);
    }
    const places = this.#cards().map((each) => each.getBoundingClientRect());
    this.show(view, funds, fact.type === "discards_shuffled" ? "Shuffling the discards…" : undefined);
    const spot = this.#hands.children[fact.hand ?? 0];
    switch (fact.type) {
      case "card_shown":
      case "hole_dealt": {
        const dealt = (fact.to === "player" ? spot : this.#dealer).querySelector(".fan > :last-child .card");
        const top = this.#shoe.querySelector(".backs > :last-child") ?? this.#shoe;
        places.splice(this.#cards().findIndex((each) => each === dealt), 0, top.getBoundingClientRect());
        return this.#glideFrom(places);
      }
      case "hand_split":
        return this.#glideFrom(places);
      case "bet_placed":
      case "doubled":
        spot.querySelector(".casino-chip")?.animate({ translate: ["0 70px", "0 0"], opacity: [0, 1] }, glide);
        return beat(220);
      case "hand_settled":
        spot.querySelector(".outcome")?.animate({ scale: [0.4, 1.15, 1], opacity: [0, 1, 1] }, glide);
        return beat(glide.duration);
      case "discards_shuffled":
        return beat(900);
    }
  }

  /** @param {DOMRect[]} places Where each card was. */
  #glideFrom(places) {
    this.#cards().forEach((each, i) => glideFrom(each, places[i]));
    return beat(glide.duration + 30);
  }

  /** Riffles the shoe. */
  shuffle() {
    if (!motion()) return;
    this.#shoe.querySelectorAll(".card").forEach((back, i) => {
      const apart = i % 2 ? "-55% 4%" : "12% -4%";
      back.animate({ translate: ["0 0", apart, "0 0"], rotate: ["0deg", i % 2 ? "-9deg" : "7deg", "0deg"] }, { duration: 420, iterations: 2, delay: i * 8 });
    });
    return beat(1050);
  }
}

/**
 * A sentence on what a move did that the cards do not show: insurance, or a void.
 * @param {(API.BlackjackFact | API.BlackjackTableFact)[]} facts
 */
export function remarkOn(facts) {
  for (const { type, cents } of facts) {
    if (type === "insurance_offered") return "The dealer shows an ace. Insurance?";
    if (type === "insurance_settled") return cents ? `Insurance returns ${roundMoney(cents)}` : "The insurance is lost";
    if (type === "stake_returned") return `Voided. The stake of ${roundMoney(cents ?? 0)} is returned.`;
  }
  return undefined;
}
