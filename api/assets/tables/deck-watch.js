// Checks the cards of a live table against its sealed decks as they are dealt, and shows how that stands.

import { getEvents, randomHex } from "/assets/api.js";
import { dialog, el, fill } from "/assets/dom.js";
import { savedSeeds, saveSentSeed, sentSeeds } from "../memory.js";
import { Mismatch, SealedDeals, sealedLimits } from "./sealed.js";

/** @import { Frame, Game } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */

export class DeckWatch {
  /** The quiet mark, which explains itself when it is pressed. */
  mark = el("button", { class: "quiet deck-mark", id: "deck-mark", hidden: true, onclick: () => this.#explain() });
  /** The loud one. It stays for as long as the page does. */
  alarm = el("p", { class: "panel", id: "deck-alarm", role: "alert" });
  #deals;
  #sent;
  /** The version of the last event that the check has heard. */
  #heard = 0;
  /** What has been drawn, and waits for its events to be heard. @type {Game[]} */
  #unchecked = [];
  /** @type {Game | undefined} */
  #checked;
  #work = Promise.resolve();
  #state = "";

  /**
   * @param {Game} game
   * @param {BoardModule} module
   */
  constructor(game, { sealedDeck }) {
    this.id = game.id;
    this.#sent = sentSeeds(game.id);
    this.#deals = new SealedDeals(savedSeeds(game.id)?.commitment ?? game.fairness.commitment, sealedDeck, this.#sent);
    this.#queue(() => this.#catchUp(game, game.version));
  }

  /** @param {Frame} frame */
  hear(frame) {
    this.#queue(async () => {
      await this.#catchUp(frame, frame.version - 1);
      if (frame.version === this.#heard + 1) await this.#deals.hear(frame).then(() => this.#heard++);
    });
  }

  /** @param {Game} game As it has just been drawn. */
  drawn(game) {
    this.#unchecked.push(game);
    if (game.deal && game.deal.number !== this.#checked?.deal?.number && !this.alarm.hasChildNodes()) this.#show("", "Checking…");
    this.#queue(async () => {});
  }

  /**
   * Sends a move with a fresh seed, and remembers which deck this browser had seen by then.
   * @param {(seed: string) => Promise<Game>} post
   */
  async withSeed(post) {
    const seed = randomHex(), seen = this.#deals.waiting;
    const game = await post(seed);
    const sent = { seed, version: game.version, deal: seen?.deck.deal ?? 0, digest: seen?.digest ?? "" };
    this.#sent.push(sent);
    saveSentSeed(this.id, sent);
    return game;
  }

  /**
   * Fetches the events that the stream did not bring, but none from before the deck in play was sealed.
   * @param {Pick<Game, "deal">} now
   * @param {number} to
   */
  async #catchUp({ deal }, to) {
    if (deal && deal.sealed_at > this.#heard + 1) {
      this.#deals = new SealedDeals(this.#deals.commitment, this.#deals.board, this.#sent);
      this.#unchecked = this.#unchecked.filter(({ version }) => version >= deal.begun_at);
      this.#heard = deal.sealed_at - 1;
    }
    for (const event of await getEvents(this.id, { from: this.#heard + 1, to })) {
      await this.#deals.hear(event);
      this.#heard++;
    }
  }

  /**
   * Runs the steps in order, and after each checks what has been drawn. A step that fails in any way raises the alarm.
   * @param {() => Promise<void>} step
   */
  #queue(step) {
    this.#work = this.#work.then(async () => {
      if (this.alarm.hasChildNodes()) return void this.#unchecked.splice(0);
      await step();
      while (this.#unchecked[0]?.version <= this.#heard) {
        const game = (this.#checked = /** @type {Game} */ (this.#unchecked.shift()));
        const found = await this.#deals.check(game, game.viewer ?? "");
        if (found) this.#show(found.hasOwnSeed ? "seeded" : "unseeded", "✓ Cards checked", found.hasOwnSeed ? "with your seed" : "no seed of yours");
      }
    }).catch((error) => {
      this.#show("failed", "✗ Check failed");
      fill(this.alarm, el("strong", {}, error instanceof Mismatch ? "The cards do not fit the sealed deck. " : "The cards could not be checked. "), error.message);
    });
  }

  /**
   * @param {"" | "seeded" | "unseeded" | "failed"} state
   * @param {string} verdict
   * @param {string} [detail]
   */
  #show(state, verdict, detail) {
    if (!this.mark.hidden && state === this.#state) return;
    this.mark.hidden = false;
    this.mark.dataset.state = this.#state = state;
    fill(this.mark, verdict, " ", el("small", {}, detail));
  }

  #explain() {
    const said = {
      seeded: "Every card that you have been shown in this hand fits the sealed deck. This browser saw that deck first, and then sent a seed that is in the shuffle.",
      unseeded: "Every card that you have been shown in this hand fits the sealed deck. This browser sent no seed for it after seeing the deck, so the shuffle rests on the others' seeds. Each move of yours adds one to the next hand.",
      failed: `${this.alarm.textContent} Stop playing, download the proof from the game's page, and tell the staff.`,
    }[this.#state];
    dialog("The sealed deck",
      el("p", {}, "The house seals each deck a hand ahead. The players' moves then carry seeds, which shuffle it. This browser checks every card against both."),
      el("p", { class: this.#state === "failed" && "bad" }, said ?? "This hand is still being checked."),
      el("p", { class: "muted" }, sealedLimits),
      el("a", { class: "button", href: `/games/${this.id}`, target: "_blank" }, "Check every hand"));
  }
}
