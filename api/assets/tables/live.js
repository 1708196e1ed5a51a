// A shared table as it stands: following its stream, drawing it in time, and making moves in the turn that they were meant for.

import { follow, get, Problem, send } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { houseNow } from "/assets/clock.js";
import { hurry, notice } from "/assets/dom.js";
import { DoubleTapGuard } from "/assets/presses.js";

/** @import { Frame, Game, Move } from "/assets/api.js" */

/**
 * @typedef {object} Listener
 * @property {(game: Game, animate: boolean) => Promise<void>} draw Calls never overlap.
 * @property {(frame: Frame, before?: Frame) => void} onFrame `before` is left out if frames may have been missed.
 * @property {(inTouch: boolean) => void} onTouch
 * @property {(post: (seed: string) => Promise<Game>) => Promise<Game>} [withSeed] Gives each move a seed, at a table with sealed decks.
 */

/** An animation is cut short after this long, since the next player's clock is running. */
const longestDrawMs = 2500;
/** It is cut short sooner if a newer move is waiting to be drawn. */
const longestLagMs = 600;
const mostWaiting = 8;
/** A stream can die without an error, so one that is silent for this long is checked. */
const silenceMs = 20_000;
const streamWaitMs = 3000;
/** The house moves when a clock runs out, so silence for this long after that is checked too. */
const overdueMs = 1500;

/**
 * @param {string} kind
 * @param {Move} move
 */
const typeOf = (kind, { type }) => catalog.find((listed) => listed.kind === kind)?.moves.find((listed) => listed.type === type);

/**
 * Whether a move is one that the table does not wait for, such as coming and going.
 * @param {string} kind
 * @param {Move} move
 */
const isAside = (kind, move) => move.type === "sit" || move.type === "leave" || Boolean(typeOf(kind, move)?.any_time);

/**
 * The moves among which a player has to decide.
 * @param {string} kind
 * @param {Move[]} [moves]
 */
const choices = (kind, moves = []) => moves.filter((move) => !isAside(kind, move));

/**
 * @param {string} kind
 * @param {Move[]} [moves]
 */
export const hasChoice = (kind, moves) => choices(kind, moves).length > 0;

/**
 * The seat of the player whose view a game is.
 * @param {Game} game
 */
export const ownSeat = ({ players, viewer }) => players?.find(({ player }) => player === viewer)?.seat;

export class LiveTable {
  /** The games that wait to be drawn. One that was made from a frame has no private hand. @type {{game: Game, whole: boolean}[]} */
  #waiting = [];
  /** @type {Promise<void> | undefined} */
  #drawing;
  /** @type {number[]} */
  #hurryTimers = [];
  /** The version that the player is looking at. */
  #drawn = 0;
  /** The stream's last frame. @type {Frame | undefined} */
  #lastFrame;
  /** The version at which the player's choices last changed. A press made before that version is dropped. */
  #askedAt = 0;
  /** The same for each type of aside: the version since which it has been offered without a break. @type {Map<string, number>} */
  #offeredAt = new Map();
  #frames = new EventTarget();
  #guard = new DoubleTapGuard();
  #tasks = 0;
  #silenceTimer = 0;
  #stopFollowing = () => {};

  /**
   * @param {Game} game
   * @param {boolean} isPrivate Whether its frames lack the player's own hand.
   * @param {HTMLElement} felt
   * @param {Listener} listener
   */
  constructor(game, isPrivate, felt, listener) {
    /** The newest state of the game that is known, which may not be drawn yet. */
    this.game = game;
    this.isPrivate = isPrivate;
    this.felt = felt;
    this.listener = listener;
  }

  start() {
    // A hidden tab keeps its stream only for a seat, whose turn its title shows.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#follow();
      else if (!ownSeat(this.game)) this.#stopFollowing();
    });
    addEventListener("offline", () => this.game.over || this.listener.onTouch(false));
    addEventListener("online", () => this.#follow());
    this.#follow();
    return this.#queueDraw(this.game);
  }

  #follow() {
    this.#stopFollowing();
    if (this.game.over) return;
    const stop = follow(this.game.id, (frame) => this.#onFrame(frame), { whileHidden: true, onTouch: this.listener.onTouch });
    this.#stopFollowing = () => {
      stop();
      clearTimeout(this.#silenceTimer);
    };
    this.#awaitSilence();
  }

  #awaitSilence() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(() => this.#checkSilence(), silenceMs);
  }

  /** @param {Frame} frame */
  async #awaitDeadline({ view }) {
    const { deadline } = /** @type {{deadline?: string}} */ (view);
    if (!deadline) return;
    const silence = this.#silenceTimer;
    const wait = Date.parse(deadline) - (await houseNow()) + overdueMs;
    if (wait > silenceMs || silence !== this.#silenceTimer) return;
    clearTimeout(silence);
    this.#silenceTimer = setTimeout(() => this.#checkSilence(), Math.max(wait, overdueMs));
  }

  /** A server that hangs breaks no connection, so only a slow answer shows it. */
  async #checkSilence() {
    let slow = false;
    const slowTimer = setTimeout(() => {
      slow = true;
      this.listener.onTouch(false);
    }, overdueMs);
    const game = /** @type {Game} */ (await get(`/games/${this.game.id}`).finally(() => clearTimeout(slowTimer)));
    if (slow) this.listener.onTouch(true);
    if (game.version > this.game.version) this.#follow();
    else if (!game.over) this.#awaitSilence();
  }

  /** @param {Frame} frame */
  #onFrame(frame) {
    const last = this.#lastFrame;
    this.#awaitSilence();
    if (last && frame.version <= last.version) return;
    const before = last?.version === frame.version - 1 ? last : undefined;
    const byClock = frame.by === "house" && frame.move?.type !== "resume";
    const { kind } = this.game;
    const sameMoves = JSON.stringify(choices(kind, frame.yours?.moves)) === JSON.stringify(choices(kind, before?.yours?.moves));
    if (!before || byClock || frame.by === this.game.viewer || !sameMoves) this.#askedAt = frame.version;
    this.#offeredAt = new Map(frame.yours?.moves.map(({ type }) => [type, (before && this.#offeredAt.get(type)) ?? frame.version]));
    this.#lastFrame = frame;
    this.#awaitDeadline(frame);
    if (frame.version > this.game.version) {
      const { version, at, view, facts, over, deal, yours, seat_free, players = this.game.players } = frame;
      this.#queueDraw({ ...this.game, version, at, view, facts, over, deal, players, seat_free, moves: yours?.moves ?? [], balance: yours?.balance ?? this.game.balance }, false);
    }
    this.listener.onFrame(frame, before);
    this.#frames.dispatchEvent(new Event("frame"));
  }

  /** Reads the table and follows it afresh, since a stream keeps the player and the balance that it began with. */
  async refresh() {
    this.#follow();
    let game;
    do game = /** @type {Game} */ (await get(`/games/${this.game.id}`));
    while (game.version < this.game.version); // a frame overtook the answer
    await this.#queueDraw(game);
  }

  /** Reads the players' names again, since a change of name is no event of the game. */
  async refreshNames() {
    if (this.game.over) return;
    const game = /** @type {Game} */ (await get(`/games/${this.game.id}`));
    const names = new Map(game.players?.map(({ player, name }) => [player, name]));
    if (this.game.players?.some(({ player, name }) => name !== (names.get(player) ?? name))) await this.refresh();
  }

  /**
   * Resolves when the game has been drawn.
   * @param {Game} game
   */
  async #queueDraw(game, whole = true) {
    if (game.version < this.game.version) return this.#drawing;
    this.game = game;
    this.#waiting = [...this.#waiting, { game, whole }].slice(this.isPrivate ? -1 : -mostWaiting);
    if (this.#drawing) this.#hurryIn(longestLagMs);
    return (this.#drawing ??= this.#busyWith(this.#drawAll()));
  }

  /** @param {number} ms */
  #hurryIn(ms) {
    this.#hurryTimers.push(setTimeout(() => hurry(true), ms));
  }

  async #drawAll() {
    await null; // frames that came together are all waiting by now, and the caller has this promise
    try {
      for (let next; (next = this.#waiting.shift());) {
        hurry(this.#waiting.length > 0);
        this.#hurryIn(longestDrawMs);
        const game = next.whole ? next.game : await this.#withOwnHand(next.game);
        if (game.version > this.#drawn || (next.whole && game.version === this.#drawn)) {
          await this.listener.draw(game, this.#drawn > 0 && game.version === this.#drawn + 1);
          this.#drawn = game.version;
        }
        this.#hurryTimers.splice(0).forEach(clearTimeout);
      }
    } finally {
      this.#drawing = undefined;
      hurry(false);
    }
  }

  /**
   * @param {Game} game
   * @returns {Promise<Game>}
   */
  async #withOwnHand(game) {
    const hasHand = this.isPrivate && (game.over || game.players?.some(({ player }) => player === game.viewer));
    return hasHand && game.version > this.#drawn ? get(`/games/${game.id}`) : game;
  }

  /**
   * @template T
   * @param {Promise<T>} task
   */
  async #busyWith(task) {
    this.#tasks++;
    this.felt.ariaBusy = "true";
    try {
      return await task;
    } finally {
      // The table stays busy for as long as it would ignore a second tap.
      this.#guard.lapse().then(() => (this.felt.ariaBusy = String(--this.#tasks > 0)));
    }
  }

  /**
   * Posts a move. Without an If-Match header it is made at any version, as suits sitting down.
   * @param {Move} move
   * @param {Record<string, string>} [headers]
   */
  async post(move, headers) {
    const post = (/** @type {Move} */ body) => /** @type {Promise<Game>} */ (send("POST", `/games/${this.game.id}/moves`, body, headers));
    const { withSeed } = this.listener, takesSeed = typeOf(this.game.kind, move)?.optional?.includes("client_seed");
    const game = await (withSeed && takesSeed ? withSeed((client_seed) => post({ ...move, client_seed })) : post(move));
    if (game.version > this.game.version) this.#queueDraw(game);
  }

  /**
   * @param {Move} move
   * @param {{guard?: boolean}} [how]
   */
  play = async (move, { guard = false } = {}) => {
    const made = await this.#guard.once(JSON.stringify(move), guard, () => this.#busyWith(this.#make(move, this.#drawn)));
    await this.#drawing;
    return made;
  };

  /**
   * Names the version that a move is for, so that it cannot arrive in a later turn. If others' moves
   * got there first and left the player with the same choice, it is sent again.
   * @param {Move} move
   * @param {number} seen The version that was shown at the press.
   */
  async #make(move, seen) {
    const askedAt = () => (isAside(this.game.kind, move) ? this.#offeredAt.get(move.type) ?? this.#lastFrame?.version ?? 0 : this.#askedAt);
    while (askedAt() <= seen) {
      const version = Math.max(seen, this.#lastFrame?.version ?? 0);
      try {
        await this.post(move, { "If-Match": `"${version}"` });
        return true;
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        if (error.code !== "version_mismatch") {
          notice(error.message);
          if (error.status !== 401) await this.refresh();
          return false;
        }
      }
      if (!(await this.#awaitFrameAfter(version))) break;
    }
    notice("Your last press was not made, as the table had moved on before it arrived.", 8000);
    return false;
  }

  /**
   * Waits for a later frame, and reports whether one came. A stream that is slow to bring it is opened again.
   * @param {number} version
   */
  async #awaitFrameAfter(version) {
    const heard = () => (this.#lastFrame?.version ?? 0) > version;
    for (let tries = 1; tries <= 2 && !heard(); tries++) {
      await new Promise((done) => {
        this.#frames.addEventListener("frame", done, { once: true });
        setTimeout(done, streamWaitMs);
      });
      if (!heard()) await this.refresh();
    }
    return heard();
  }
}
