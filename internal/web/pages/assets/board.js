// The contract between a page and a game's board: the board.js that the game embeds, served with the rest of its
// folder at /assets/games/KIND/. The table and the replay both mount it, after its board.css if there is one, for
// games of every version of the rules. It imports what is shared by URL, as "/assets/dom.js". A game without one
// gets plain-board.js.

import { loadStyles } from "./dom.js";
import { count, money } from "./format.js";

/** @import { Game, GameEvent, GameKind, Move } from "./api.js" */
/** @import { Chance } from "./fair.js" */

/**
 * What to draw. The server decides: a board offers only what `moves` lists.
 * @template [View=unknown], [Fact=unknown]
 * @typedef {object} Scene
 * @property {string} id The game's. A board may be given another game at any time.
 * @property {number} version
 * @property {string} at The time of the last event.
 * @property {View} view
 * @property {Fact[]} facts What the last event caused.
 * @property {Move[]} moves Empty in a replay.
 * @property {number} balance
 * @property {boolean} over
 * @property {boolean} practice
 * @property {boolean} animate This scene directly follows the last one drawn, so its facts can be acted out.
 */

/**
 * How a board acts. In a replay there is none, and the board shows no controls.
 * @typedef {object} Table
 * @property {(move: Move, how?: {guard?: boolean}) => Promise<boolean>} play Makes a move, and draws the
 *   answer before it resolves. False means that nothing was done: the move was refused (the player has been
 *   told why), or another was under way. With `guard`, the second half of a double tap is ignored as well.
 * @property {() => Promise<void>} again Leaves if need be, and starts a game with the same options.
 * @property {() => Promise<void>} sameDeal Leaves if need be, and starts a practice game with the same seeds.
 * @property {() => void} choose Opens the new-game dialog.
 * @property {() => Promise<void>} refill
 * @property {(cents: number) => void} showFunds Sets the funds in the masthead during an animation.
 */

/**
 * @typedef {object} Board
 * @property {(scene: Scene<never, never>) => Promise<void> | void} draw Resolves when its animation ends. Calls never overlap.
 * @property {(move: Move) => void} [point] Marks a move with the class "hinted", in a game that gives advice.
 */

/**
 * @typedef {object} BoardModule
 * @property {(felt: HTMLElement, table: Table | null) => Board} mount
 * @property {(game: Game<never>) => Node | Promise<Node>} [rules] The rules and odds, for a dialog.
 * @property {Record<string, {label: string, choices?: Record<string, string>}>} [options] Words for the new-game dialog.
 * @property {(move: Move) => string} [say] A move in a few words.
 * @property {(score: number) => string} [score] A score in words. Without it, a score is money in a game with chips, and a count in any other.
 * @property {(chance: Chance, game: Game<never>, frames: GameEvent<never>[]) => Promise<Dealt>} [derive] It is given
 *   a one-player game's frames without their views, and none of a public game's, which may have a million.
 */

/**
 * What chance decided in a finished game, in the same order: as the frames show it, and as the seeds give it.
 * @typedef {{what: string, shown: string[], derived: string[]}} Dealt
 */

const files = new Set(document.body.dataset.boards?.split(" "));

/**
 * The URL of one of a game's files, if it has that file.
 * @param {string} kind
 * @param {"board.js" | "board.css" | "picture.svg"} name
 */
export const boardFile = (kind, name) => (files.has(`${kind}/${name}`) ? `/assets/games/${kind}/${name}` : undefined);

/**
 * Loads a game's board without its styles, for its words.
 * @param {string} kind
 * @returns {Promise<BoardModule>}
 */
export const boardModule = (kind) => import(boardFile(kind, "board.js") ?? "./plain-board.js");

/**
 * Gives each game's way of writing a score.
 * @param {GameKind[]} kinds
 */
export const scoreWriters = async (kinds) =>
  new Map(await Promise.all(kinds.map(async ({ kind, chips }) => /** @type {const} */ ([kind, (await boardModule(kind)).score ?? (chips ? money : count)]))));

/**
 * Loads a game's board, ready to mount.
 * @param {string} kind
 */
export async function loadBoard(kind) {
  const href = boardFile(kind, "board.css");
  const unstyled = href && !document.querySelector(`link[href="${href}"]`);
  return (await Promise.all([boardModule(kind), unstyled && loadStyles(href)]))[0];
}
