// A player's time at one table: the game, the moves, and keeping the board up to date.

import { follow, get, Problem, randomHex, send } from "../api.js";
import { doubleTapMs, notice } from "../dom.js";
import { remember } from "./memory.js";
import { me, showFunds, whoAmI } from "./me.js";

/** @import { Frame, Game, Move } from "../api.js" */
/** @import { Board } from "../board.js" */
/** @typedef {{options?: Record<string, unknown>, practice?: {deck?: string[], server_seed?: string, winnable?: boolean}, client_seed?: string}} Wish */

export class Sitting {
  /** @type {Game | undefined} */
  game;
  /** @type {Board | undefined} */
  board;
  /** Whatever talks to the server or draws waits its turn here. */
  #queue = Promise.resolve();
  #waiting = 0;
  /** Of those waiting, the ones that only catch up with someone else's move. */
  #catchingUp = 0;
  #deafUntil = 0;
  #stopFollowing = () => {};

  /**
   * @param {string} kind
   * @param {HTMLElement} felt
   * @param {(game: Game) => void} onShown
   * @param {(frame: Frame) => void} onEnded Is given the game's last event, whoever made it.
   */
  constructor(kind, felt, onShown, onEnded) {
    this.kind = kind;
    this.felt = felt;
    this.onShown = onShown;
    this.onEnded = onEnded;
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    this.#waiting++;
    this.felt.ariaBusy = "true";
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {}).then(() => {
      if (--this.#waiting === 0) this.felt.ariaBusy = "false";
    });
    return done.finally(() => this.#queue);
  }

  /** @param {Game} game */
  async #show(game) {
    const before = this.game;
    this.game = game;
    if (game.id !== before?.id) {
      this.#stopFollowing();
      // The house, staff, other players and other tabs can all move a game on.
      if (!game.over) this.#stopFollowing = follow(game.id, (frame) => this.#hear(game.id, frame));
    }
    const follows = game.id === before?.id ? game.version === before.version + 1 : game.version === 1;
    await this.board?.draw(/** @type {never} */ ({ ...game, animate: follows }));
    showFunds(game.balance, game.practice);
    this.onShown(game);
  }

  /**
   * @param {string} id
   * @param {Frame} frame
   */
  #hear(id, frame) {
    if (frame.over) this.onEnded(frame);
    const behind = () => this.game?.id === id && this.game.version < frame.version;
    if (!behind()) return;
    this.#catchingUp++;
    this.#inTurn(async () => {
      try {
        if (behind()) await this.#reload();
      } finally {
        this.#catchingUp--;
      }
    });
  }

  async #reload() {
    const game = /** @type {Game} */ (await get(`/games/${this.game?.id}`));
    // Anyone may read a game, so an ended sign-in shows here only as a game without moves.
    if (game.player && !game.over && game.moves.length === 0) await whoAmI();
    await this.#show(game);
  }

  /** @param {string} id */
  resume = (id) => this.#inTurn(async () => this.#show(await get(`/games/${id}`)));

  /**
   * @param {Move} move
   * @param {{guard?: boolean}} [how]
   */
  play = async (move, { guard = false } = {}) => {
    const game = this.game;
    if (!game || this.#waiting > (game.player ? 0 : this.#catchingUp) || performance.now() < this.#deafUntil) return false;
    if (guard) this.#deafUntil = performance.now() + doubleTapMs;
    return this.#inTurn(async () => {
      let made = true;
      try {
        // Others move a public game all the time, so only one's own is held to its version.
        await this.#show(await send("POST", `/games/${game.id}/moves`, move, game.player ? { "If-Match": `"${game.version}"` } : {}));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        made = false;
        notice(error.message);
        if (error.status !== 401) await this.#reload();
      }
      // The table stays busy for as long as it is deaf.
      const deafFor = this.#deafUntil - performance.now();
      if (deafFor > 0) await new Promise((done) => setTimeout(done, deafFor + 1));
      return made;
    });
  };

  /**
   * Leaves the game if it is the player's and still on, and starts another.
   * @param {(left: Game | undefined) => Wish} wishAfter
   */
  start = (wishAfter) => {
    const from = this.game?.id;
    return this.#inTurn(async () => {
      if (this.game?.id !== from) return; // a double tap has started one already
      const game = this.game;
      const left = game?.player && !game.over
        ? await send("POST", `/games/${game.id}/moves`, { type: "leave" }).catch(() => get(`/games/${game.id}`))
        : game;
      await this.#show(await this.#deal(wishAfter(/** @type {Game | undefined} */ (left))));
    });
  };

  /**
   * Sends a new client seed with the commitment already seen, and a newer one if that is refused.
   * @param {Wish} wish
   * @returns {Promise<Game>}
   */
  async #deal(wish) {
    for (let tries = 1; ; tries++) {
      const promise = { commitment: wish.practice ? undefined : (await me()).commitment, client_seed: wish.client_seed ?? randomHex() };
      try {
        const game = /** @type {Game} */ (await send("POST", "/games", { kind: this.kind, ...wish, ...promise }));
        if (promise.commitment) remember(game.id, { commitment: promise.commitment, client_seed: promise.client_seed });
        return game;
      } catch (error) {
        if (!(error instanceof Problem) || error.code !== "commitment_mismatch" || tries === 3) throw error;
      }
    }
  }

  refill = () => this.#inTurn(async () => {
    await send("POST", "/me/refill").catch((error) => notice(error.message, 8000));
    await this.#reload();
  });
}
