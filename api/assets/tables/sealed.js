// The check of sealed decks, written a second time for the browser so that it does not rest on the server's word.
// docs/log-format.md defines the scheme.

import { hex } from "/assets/api.js";
import { Chance, hashOfText } from "/assets/fair.js";

/** @import { Game, GameEvent } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */
/** @import { SentSeed } from "../memory.js" */

/**
 * A deal as this browser has worked it out from the events.
 * @typedef {object} Deal
 * @property {API.Deck} deck
 * @property {string} digest Of the deck and the key of its shuffle.
 * @property {number} sealedAt
 * @property {number} begunAt It is Infinity until the deal begins.
 * @property {string} mixed The players' seeds.
 * @property {Map<number, string>} seeds By the version of the move that carried each.
 * @property {number[]} slots The public shuffle: the slot of each place.
 * @property {unknown[]} facts
 * @property {Map<number, number>} cards The card at each place that has been proved.
 */

export const sealedLimits = "No check can show that the operator did not look at live cards, or that players did not work together. A house that is in league with whoever sends the last seed could still steer a shuffle.";

/** What was shown does not fit the sealed deck. Its message is a sentence for the player. */
export class Mismatch extends Error {}

/**
 * @param {unknown} holds
 * @param {number} hand
 * @param {string} otherwise
 * @returns {asserts holds}
 */
function demand(holds, hand, otherwise) {
  if (!holds) throw new Mismatch(`In hand ${hand}, ${otherwise}.`);
}

/** @param {string} [text] */
function hexOfBase64(text = "") {
  try {
    return hex(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
  } catch {
    return "";
  }
}

/** The table on the screen is never more than a few deals behind the events. */
const dealsKept = 20;

export class SealedDeals {
  /** The latest comes first, and has not begun. @type {Deal[]} */
  #deals = [];

  /**
   * @param {string} commitment The game's, which is the key of every public shuffle.
   * @param {BoardModule["sealedDeck"]} board
   * @param {SentSeed[]} sent The seeds that this browser has sent to the table. The caller adds to the list.
   */
  constructor(commitment, board, sent) {
    this.commitment = commitment;
    this.board = board;
    this.sent = sent;
  }

  /** The deck that a seed sent now would shuffle. */
  get waiting() {
    return this.#deals.at(0);
  }

  /**
   * Takes the next event. The first must be one that seals a deck.
   * @param {GameEvent} event
   */
  async hear({ version, move, facts, sealed }) {
    const next = this.waiting, seed = move?.client_seed;
    if (next && seed && typeof seed === "string") {
      next.seeds.set(version, seed);
      next.mixed = await hashOfText(`${next.mixed}:${seed}`);
    }
    if (sealed?.deck) await this.#seal(sealed.deck, version);
    const current = this.#deals.at(1);
    if (!current) return;
    current.facts.push(...facts);
    for (const opening of sealed?.cards ?? []) {
      // The move that begins a deal may also show the last card of the one before, whose deck a latecomer has not seen.
      const deal = this.#deals.find(({ deck }) => deck.deal === opening.deal);
      if (deal || opening.deal !== current.deck.deal - 1) await this.#open(deal ?? current, opening);
    }
  }

  /**
   * Sealing a deck begins the deal of the one before.
   * @param {API.Deck} deck
   * @param {number} version
   */
  async #seal(deck, version) {
    const begun = this.waiting, size = this.board?.size ?? deck.slots.length;
    demand(deck.slots.length === size && deck.cards.length === size, deck.deal, `the sealed deck does not have ${size} cards`);
    if (begun) {
      demand(deck.deal === begun.deck.deal + 1, begun.deck.deal, "the next deck is sealed out of order");
      begun.begunAt = version;
      begun.slots = await new Chance(this.commitment, begun.mixed).shuffle(`deck ${begun.deck.deal}`, begun.deck.slots.length);
    }
    const digest = await hashOfText(JSON.stringify([this.commitment, deck.slots, deck.cards]));
    const sealed = { deck, digest, sealedAt: version, begunAt: Infinity, mixed: "", seeds: new Map(), slots: [], facts: [], cards: new Map() };
    this.#deals = [sealed, ...this.#deals].slice(0, dealsKept);
  }

  /**
   * @param {Deal} deal
   * @param {API.Opening} opening
   */
  async #open({ deck, slots, cards }, { place, slot, card, salt }) {
    const fitsSlot = hexOfBase64(deck.slots[slot]) === await hashOfText(`slot:${slot}:${card}:${salt}`);
    const fitsCard = hexOfBase64(deck.cards[card]) === await hashOfText(`card:${card}:${slot}:${salt}`);
    demand(fitsSlot && fitsCard, deck.deal, "a card is not the one that was sealed");
    demand(slots[place] === slot, deck.deal, "a card was not dealt in the order that the players' seeds give");
    cards.set(place, card);
  }

  /**
   * Checks what a viewer was shown at a version that has been heard. It gives nothing before the first deal.
   * @param {Pick<Game, "version" | "view" | "deal">} shown
   * @param {string} viewer
   */
  async check({ version, view, deal: claimed }, viewer) {
    const deal = this.#deals.find(({ begunAt }) => begunAt <= version);
    const faceUp = this.board?.faceUp(/** @type {never} */ (view), /** @type {never[]} */ (deal?.facts ?? []), viewer) ?? [];
    if (!deal && !claimed && faceUp.length === 0) return undefined;
    demand(deal, claimed?.number ?? 1, "no deck was sealed beforehand");
    const hand = deal.deck.deal;
    demand(claimed?.number === hand && claimed.sealed_at === deal.sealedAt && claimed.begun_at === deal.begunAt, hand, "the house names another deck than the one that it sealed");
    demand(claimed.client_seed === deal.mixed, hand, "the shuffle is not made from the players' seeds");
    for (const opening of claimed.cards ?? []) await this.#open(deal, opening);
    for (const { place = -1, card } of faceUp) demand(deal.cards.get(place) === card, hand, "a card on the table is not the one that the deck has at its place");
    return { hand, cards: deal.cards.size, hasOwnSeed: this.#checkOwnSeeds(deal) };
  }

  /**
   * Reports whether the deal has a seed that this browser sent after it had seen the deck.
   * @param {Deal} deal
   */
  #checkOwnSeeds({ deck, digest, sealedAt, begunAt, seeds }) {
    const isDue = (/** @type {SentSeed} */ { version }) => version > sealedAt && version <= begunAt;
    const afterSeeing = this.sent.filter(({ deal }) => deal === deck.deal);
    demand(afterSeeing.every((sent) => sent.digest === digest), deck.deal, "the deck is not the one that this browser saw before it sent its seed");
    demand(this.sent.filter(isDue).every(({ version, seed }) => seeds.get(version) === seed), deck.deal, "a seed that this browser sent was left out of the shuffle");
    return afterSeeing.some(isDue);
  }
}
