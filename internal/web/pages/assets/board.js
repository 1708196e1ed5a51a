// The contract between a page and a game's board. The player's table and the replay use the same
// board: boards/KIND.js, with boards/KIND.css if there is one. A game without one gets plain-board.js.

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
 * @property {(score: number) => string} [score] A score, where it is not in cents.
 * @property {(chance: Chance, game: Game<never>, frames: GameEvent<never>[]) => Promise<Dealt>} [derive] It is given
 *   a one-player game's frames without their views, and none of a public game's, which may have a million.
 */

/**
 * What chance decided in a finished game, in the same order: as the frames show it, and as the seeds give it.
 * @typedef {{what: string, shown: string[], derived: string[]}} Dealt
 */

const files = new Set(document.body.dataset.boards?.split(" "));

/**
 * Loads a game's board without its styles, for its words.
 * @param {string} kind
 * @returns {Promise<BoardModule>}
 */
export const boardModule = (kind) => import(files.has(`${kind}.js`) ? `./boards/${kind}.js` : "./plain-board.js");

/**
 * Gives each game's way of writing a score. Without a board to say, a score is money if the game has chips.
 * @param {GameKind[]} kinds
 */
export const scoreWriters = async (kinds) =>
  new Map(await Promise.all(kinds.map(async ({ kind, chips }) => {
    const usual = chips || files.has(`${kind}.js`) ? money : count;
    return /** @type {const} */ ([kind, (await boardModule(kind)).score ?? usual]);
  })));

/**
 * Loads a game's board, ready to mount.
 * @param {string} kind
 */
export async function loadBoard(kind) {
  const href = `/assets/boards/${kind}.css`;
  const unstyled = files.has(`${kind}.css`) && !document.querySelector(`link[href="${href}"]`);
  return (await Promise.all([boardModule(kind), unstyled && loadStyles(href)]))[0];
}
