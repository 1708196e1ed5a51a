// The contract between a page and a game's board: the board.js that the game embeds, served with the rest of its
// folder at /assets/games/KIND/. The table and the replay both mount it, after its board.css if there is one, for
// games of every version of the rules. It imports what is shared by URL, as "/assets/dom.js". A game without one
// gets plain-board.js. The lobby shows its picture.svg, shrunk if need be to 140 px high, or else two card backs.

import { loadStyles } from "./dom.js";
import { importModule } from "./modules.js";

/** @import { Game, GameEvent, Move } from "./api.js" */
/** @import { Leaf } from "./dom.js" */
/** @import { Chance } from "./fair.js" */

/**
 * What to draw. The server decides: a board offers only what `moves` lists.
 * @template [View=unknown], [Fact=unknown]
 * @typedef {object} Scene
 * @property {string} id The game's id. A board may be given another game at any time.
 * @property {number} version
 * @property {string} at The time of the last event.
 * @property {View} view
 * @property {Fact[]} facts What the last event caused.
 * @property {Move[]} moves Empty in a replay.
 * @property {number} balance
 * @property {boolean} over
 * @property {boolean} practice
 * @property {boolean} [entry] It is an entry in a contest. `balance` is then a purse that cannot be refilled, and the page offers the
 *   ways on, so a board offers no other game. The page asks before it plays `leave`, and `again`, `sameDeal` and `choose` never end an entry.
 * @property {API.Sitter[]} players In a seated game, everyone who has sat. In a replay, their seats and scores are not those of the move shown.
 * @property {string} viewer In a seated game, the id of the player whose view this is, or "".
 * @property {string} [season] At a tournament's table, the season in which its places count.
 * @property {boolean} animate Its facts can be acted out: it directly follows the last scene drawn or, at a table,
 *   it is a game's first.
 */

/**
 * How a board acts. In a replay there is none, and the board shows no controls. In a seated game the page offers `sit`,
 * `leave` and the next game, and announces whose turn it is from the view's `turn`, a player's id.
 * A board then needs only `play`, `refill` and `showFunds`.
 * @typedef {object} Table
 * @property {(move: Move, how?: {guard?: boolean}) => Promise<boolean>} play Makes a move, and draws the
 *   answer before it resolves. A move pressed while another is under way waits its turn, and is made if it is still
 *   legal and nobody else has moved. One that is under way already is not made again. `guard` is for a move that
 *   answers the table as it is shown, such as a hit: the second half of a double tap is ignored, whatever it lands on,
 *   and in one's own game the move never follows another unseen. False means that nothing was done, and the player
 *   has been told so, unless it was a double tap.
 * @property {() => Promise<void>} again Starts a game with the same options, and leaves this one if need be. It is practice
 *   only if the player chose that in the new-game dialog. Like `sameDeal` and `refill`, it is guarded.
 * @property {() => Promise<void>} sameDeal Leaves if need be, and starts a practice game with the same seeds.
 * @property {() => void} choose Opens the new-game dialog.
 * @property {() => Promise<void>} refill Asks for more chips and draws again. The player is told of a refusal.
 * @property {(cents: number) => void} showFunds Sets the funds in the masthead during a draw, after which the page sets the true ones.
 */

/**
 * @typedef {object} Board
 * @property {(scene: Scene<never, never>) => Promise<void> | void} draw The page is busy until it resolves, and calls never overlap.
 * @property {(move: Move) => void} [point] Marks a move with the class "hinted", in a game that gives advice.
 */

/**
 * @typedef {object} BoardModule
 * @property {(felt: HTMLElement, table: Table | null) => Board} mount
 * @property {(game: Game<never>) => Node | Promise<Node>} [rules] The rules and odds, for a dialog.
 * @property {Record<string, OptionWords>} [options] Words for the new-game dialog. A table's form asks in this order.
 * @property {string[]} [centsFields] The fields of its facts that are money, though their names do not end in "cents".
 * @property {{size: number, faceUp: (view: never, facts: never[], viewer: string) => FaceUp[]}} [sealedDeck] For the browser's check of
 *   a game with sealed decks: how many cards a deck has, and every card that a view shows. `facts` are those of the deal so far, and may
 *   run on past the view. Without it, the cards' proofs are checked, but not that the view shows those cards.
 * @property {(move: Move) => string} [say] A move in a few words, for the replay and the review.
 * @property {(fact: never) => string} [sayFact] A fact in a few words for the replay, which puts the fact's `player` before them and its
 *   `cards` after. "" leaves the fact out. Without it, the replay lists each fact's fields.
 * @property {(view: never, entry?: boolean) => string} [leaving] What leaving the game now would do, as a sentence for the new-game
 *   dialog, or for the one that ends an entry.
 * @property {string} [unranked] Which games are not ranked, as a sentence for a contest's rules.
 * @property {(move: Move, view: never) => string | undefined} [unranks] A warning, if a move would make an entry unranked. The page asks first.
 * @property {(score: number, variant: string) => string} [score] A score in words. Without it, a score is money in a game with
 *   chips, and a count in any other. Variants that write the same score differently are never ranked together.
 * @property {string} [unjudged] For a game with nothing to win: the word that lists show for a finished one, in place of a result and a score.
 * @property {(view: never) => boolean} [hasStake] Whether leaving would settle a stake.
 * @property {(name: string) => string} [variant] One of the rules' variants in words, for the leaderboards and lists.
 * @property {string} [home] For a kind with pages of its own: the one that lists its games, each of which is at `home/ID`.
 * @property {(id: string) => Promise<string>} [titleOf] What one game is called, for staff's lists.
 * @property {(name: string, value: never, id: string) => Leaf[][] | undefined} [optionRows] For staff's page of a game: the terms and
 *   values to list for an option that its raw value would not explain.
 * @property {(id: string) => Promise<OwnOutcome>} [ownOutcome] For a public game with no score: how the player did, for their history.
 * @property {(chance: Chance, game: Game<never>, frames: GameEvent<never>[]) => Promise<Dealt>} [derive] It is given
 *   a one-player or seated game's frames without their views, and none of a public game's, which may have a million. It is not
 *   asked about a game whose deck was stacked.
 */

/**
 * @typedef {object} OptionWords
 * @property {string} label
 * @property {Record<string, string>} [choices]
 * @property {{check?: (cents: number, chosen: Game["options"]) => string, blank?: string}} [cents] The option is an amount, and is typed as
 *   one. `check` gives what is wrong with it, or "". `blank` is for an option with no default, and says what leaving it out means.
 * @property {string} [onlyWith] It is asked only while this other option is on.
 */

/**
 * A card by its number in an unshuffled deck, and its place in the order of dealing, if the facts give it one.
 * @typedef {{place?: number, card: number}} FaceUp
 */

/**
 * `told` is a sentence for the player.
 * @typedef {{title: string, told: Leaf[]}} OwnOutcome
 */

/**
 * What chance decided in a finished game, in the same order: as the frames show it, and as the seeds give it.
 * @typedef {{what: string, shown: string[], derived: string[]}} Dealt
 */

/** Whether the house gives refills. If it does not, a board offers none. */
export const givesRefills = document.body.dataset.noRefills === undefined;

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
export const boardModule = (kind) => importModule(boardFile(kind, "board.js") ?? "/assets/plain-board.js").catch((error) => {
  dispatchEvent(new Event("import-failed"));
  throw error;
});

/**
 * Loads a game's board, ready to mount.
 * @param {string} kind
 */
export async function loadBoard(kind) {
  const href = boardFile(kind, "board.css");
  return (await Promise.all([boardModule(kind), href && loadStyles(href)]))[0];
}
