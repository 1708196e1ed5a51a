// The game that a page is playing: sending its moves in order, starting the next game, and keeping the board up to date.

import { follow, get, getAll, Problem, send } from "/assets/api.js";
import { notice } from "/assets/dom.js";
import { DoubleTapGuard } from "/assets/presses.js";
import { showFunds } from "../me.js";
import { startGame } from "./start-game.js";

/** @import { Frame, Game, Move } from "/assets/api.js" */
/** @import { Board } from "/assets/board.js" */
/** @typedef {{options?: Record<string, unknown>, practice?: API.Practice, client_seed?: string}} GameRequest */

/**
 * What a sitting tells its page.
 * @typedef {object} Listener
 * @property {(game: Game) => void} onShown
 * @property {(frame: Frame) => void} onEnded Is given the game's last event, whoever made it.
 * @property {(game: Game) => Promise<void>} onLeft Is given a game that was left for another.
 * @property {() => void} onTooLate Is called when a move in a public draw is refused because the draw has closed.
 */

/**
 * @param {Game} game
 * @param {Move} move
 */
const offersMove = (game, move) => game.moves.some((listed) => keyOf(listed) === keyOf(move));

/** @param {Move} move */
const keyOf = (move) => JSON.stringify(Object.entries(move).sort());

export class Sitting {
  /** @type {Game | undefined} */
  game;
  /** @type {Board | undefined} */
  board;
  /** Every request and every draw goes through this queue, so that none overlap. */
  #queue = Promise.resolve();
  #waiting = 0;
  /** Counts the changes to the game that this page did not make. A move that was queued before one is dropped. */
  #outsideChanges = 0;
  /** @type {number | undefined} */
  #heardBalance;
  #guard = new DoubleTapGuard();
  #stopFollowing = () => {};

  /**
   * @param {string} kind
   * @param {HTMLElement} felt
   * @param {Listener} listener
   */
  constructor(kind, felt, listener) {
    this.kind = kind;
    this.felt = felt;
    this.listener = listener;
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  #enqueue(task) {
    this.#waiting++;
    this.felt.ariaBusy = "true";
    // The table stays busy for as long as it would ignore a second tap.
    const done = this.#queue.then(task).finally(() => this.#guard.lapse());
    this.#queue = done.catch(() => {}).then(() => {
      if (--this.#waiting === 0) this.felt.ariaBusy = "false";
    });
    return done.finally(() => this.#queue);
  }

  /** @param {Game} game */
  async #show(game) {
    const before = this.game;
    this.game = game;
    this.felt.dataset.game = game.id;
    if (game.id !== before?.id) {
      this.#stopFollowing();
      // The house, staff, other players and other tabs can all move a game on.
      if (!game.over) this.#stopFollowing = follow(game.id, (frame) => this.#onFrame(game.id, frame));
    }
    const follows = game.id === before?.id ? game.version === before.version + 1 : game.version === 1;
    await this.board?.draw(/** @type {never} */ ({ ...game, entry: Boolean(game.contest), players: [], viewer: game.viewer ?? "", animate: follows }));
    showFunds(game.balance, game);
    this.listener.onShown(game);
  }

  /**
   * @param {string} id
   * @param {Frame} frame
   */
  #onFrame(id, frame) {
    if (frame.over) this.listener.onEnded(frame);
    const behind = () => this.game?.id === id && this.game.version < frame.version;
    if (!behind()) return;
    this.#enqueue(async () => {
      if (behind()) await this.#reload();
    });
  }

  async #reload() {
    const game = /** @type {Game} */ (await get(`/games/${this.game?.id}`));
    if (game.version !== this.game?.version) this.#outsideChanges++;
    await this.#show(game);
  }

  /**
   * Reads the game again if the wallet was changed elsewhere, since the moves on offer depend on the balance.
   * @param {number} balance
   */
  async heedBalance(balance) {
    if (balance === this.#heardBalance) return;
    this.#heardBalance = balance;
    // A move under way shows the funds once it is drawn. Showing them sooner would give its outcome away.
    await this.#queue;
    const game = this.game;
    if (!game || game.practice || game.contest || balance !== this.#heardBalance) return;
    if (game.over) return showFunds(balance);
    if (balance === game.balance) return;
    // The stream may only be behind this page's own moves, and the board is then left alone.
    const now = /** @type {Game} */ (await get(`/games/${game.id}`));
    if (this.game === game && now.balance !== game.balance) await this.#enqueue(() => this.#reload());
  }

  /** @param {string} id */
  resume = (id) => this.#enqueue(async () => this.#show(await get(`/games/${id}`)));

  /**
   * Goes on to a game that the player has started on another device or tab, if the one here is over.
   * @param {string} id
   */
  async catchUp(id) {
    await this.#queue;
    if (this.game?.over && this.game.id !== id) await this.resume(id);
  }

  /** The player's own games of this kind that are not over, entries aside, the newest first. */
  readOwnGames = async () => /** @type {API.GameSummary[]} */ (await getAll("/games", { kind: this.kind, over: false })).filter((game) => game.player && !game.contest);

  /** The game that the player has gone on to elsewhere since this page's ended, if there is one. */
  async #gameElsewhere() {
    if (!this.game) return undefined;
    const live = await this.readOwnGames();
    return live.some(({ id }) => id === this.game?.id) ? undefined : live.find(({ version }) => version > 1);
  }

  /**
   * @param {Move} move
   * @param {{guard?: boolean}} [how]
   */
  play = async (move, { guard = false } = {}) => {
    const seen = this.game;
    if (!seen) return false;
    const outsideChanges = this.#outsideChanges;
    return this.#guard.once(keyOf(move), guard, () => this.#enqueue(async () => {
      const game = /** @type {Game} */ (this.game);
      // A guarded move is meant for the version that was shown. In a public game others move all the time, so there the server judges it.
      const outdated = outsideChanges !== this.#outsideChanges || (guard && game.version !== seen.version) || (offersMove(seen, move) && !offersMove(game, move));
      if (game.id !== seen.id || (game.player && outdated)) {
        notice("Your last press was not made, as the table had changed before its turn came.");
        return false;
      }
      return this.#make(game, move);
    }));
  };

  /**
   * @param {Game} game
   * @param {Move} move
   */
  async #make(game, move) {
    try {
      await this.#show(await send("POST", `/games/${game.id}/moves`, move, game.player ? { "If-Match": `"${game.version}"` } : {}));
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const missedDraw = !game.player && ["game_over", "sales_closed"].includes(error.code ?? "");
      if (missedDraw) this.listener.onTooLate();
      else notice(error.message);
      if (error.status !== 401) await this.#reload();
      return false;
    }
  }

  /**
   * Starts a game, and only then leaves the one in play, so that a refusal ends nothing.
   * @param {GameRequest} request
   */
  start = (request) => this.#replaceGame(async () => {
    const next = await startGame(this.kind, request).catch(async (error) => {
      if (error.code !== "too_many_games" || !(await this.#leave())) throw error;
      return startGame(this.kind, request);
    });
    // Leaving may have paid out.
    return (await this.#leave()) ? get(`/games/${next.id}`) : next;
  });

  /**
   * Starts a game from the seeds of this one, which only leaving it reveals.
   * @param {(left: Game) => Promise<GameRequest>} requestAfter
   */
  startFromSeeds = (requestAfter) => this.#replaceGame(async () => {
    await this.#leave();
    return startGame(this.kind, await requestAfter(/** @type {Game} */ (this.game)));
  });

  /** @param {() => Promise<Game>} next */
  async #replaceGame(next) {
    if (this.#guard.catches()) return;
    const from = this.game?.id;
    if (from) this.#guard.arm();
    await this.#enqueue(async () => {
      if (this.game?.id !== from) return; // an earlier press has started one
      const elsewhere = await this.#gameElsewhere();
      if (elsewhere) notice("You have this game under way, so no other was started.", 8000);
      await this.#show(elsewhere ? await get(`/games/${elsewhere.id}`) : await next());
    });
  }

  /** Leaves the game if it is the player's and still on, and reports whether it was. */
  async #leave() {
    const game = this.game;
    if (!game?.player || game.over) return false;
    const left = /** @type {Game} */ (await send("POST", `/games/${game.id}/moves`, { type: "leave" }).catch(() => get(`/games/${game.id}`)));
    await this.#show(left);
    if (left.over) await this.listener.onLeft(left);
    return true;
  }

  refill = async () => {
    if (this.#guard.catches()) return;
    this.#guard.arm();
    const balance = this.game?.balance;
    await this.#enqueue(async () => {
      if (this.game?.balance === balance) await send("POST", "/me/refill").catch((error) => notice(error.message, 8000));
      await this.#reload();
    });
  };
}
