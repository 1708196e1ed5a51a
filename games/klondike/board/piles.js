// Klondike's view, facts and moves as the API gives them, and the questions that the board asks of them.

/** @import { Move } from "/assets/api.js" */

/** @typedef {import("/assets/board.js").Scene<API.KlondikeView, API.KlondikeFact>} Scene */
/** @typedef {API.KlondikeMoveMove} Carry */

export const back = "??";
export const columns = ["t1", "t2", "t3", "t4", "t5", "t6", "t7"];
export const foundations = ["fC", "fD", "fH", "fS"];
export const topRow = ["stock", "waste", ...foundations];
export const piles = [...topRow, ...columns];

/**
 * Which of the seven places across the table a pile has. The third of the top row is for the waste's fan.
 * @param {string} pile
 */
export const across = (pile) => (columns.includes(pile) ? columns.indexOf(pile) : topRow.indexOf(pile) + Number(foundations.includes(pile)));

/**
 * Every card of a pile, top last, with a back for each that the view does not name.
 * @param {API.KlondikeView} view
 * @param {string} pile
 * @returns {string[]}
 */
export function cardsOf(view, pile) {
  if (pile === "stock") return view.stock_cards?.toReversed() ?? Array(view.stock).fill(back);
  if (pile === "waste") return [...Array(view.waste_count - view.waste.length).fill(back), ...view.waste];
  return foundations.includes(pile) ? view.foundations[/** @type {keyof API.KlondikeFoundations} */ (pile[1])] : view.tableau[columns.indexOf(pile)];
}

/**
 * How many cards of a pile really lie face down, whether or not the view names them.
 * @param {API.KlondikeView} view
 * @param {string} pile
 */
export const downIn = (view, pile) => (pile === "stock" ? view.stock : view.face_down[columns.indexOf(pile)] ?? 0);

/**
 * The card that a move takes hold of: the highest of its run.
 * @param {API.KlondikeView} view
 * @param {Carry} move
 */
export const leadOf = (view, move) => cardsOf(view, move.from).at(-(move.count ?? 1)) ?? back;

/**
 * Whether a move only shifts a whole column to an empty one, which gains nothing.
 * @param {API.KlondikeView} view
 * @param {Carry} move
 */
export const isIdle = (view, move) =>
  columns.includes(move.from) && columns.includes(move.to) &&
  cardsOf(view, move.to).length === 0 && cardsOf(view, move.from).length === (move.count ?? 1);

/**
 * The listed moves of cards, best first: to a foundation, then the longest run, then the next column
 * to the right, so that tapping a card again takes it round all its places.
 * @param {Scene} scene
 */
export function carries({ moves }) {
  const home = (/** @type {Carry} */ move) => Number(foundations.includes(move.to));
  const distance = (/** @type {Carry} */ move) => (columns.indexOf(move.to) - columns.indexOf(move.from) + 6) % 7;
  return /** @type {Carry[]} */ (moves.filter((move) => move.type === "move"))
    .sort((a, b) => home(b) - home(a) || (b.count ?? 1) - (a.count ?? 1) || distance(a) - distance(b));
}

/**
 * The listed moves that take hold of one card, best first.
 * @param {Scene} scene
 * @param {string} code
 */
export const carriesOf = (scene, code) => carries(scene).filter((move) => leadOf(scene.view, move) === code);

/**
 * Finds a listed move that carries no card.
 * @param {Scene} scene
 * @param {string} type
 * @param {string} [pile]
 */
export const listed = (scene, type, pile) => scene.moves.find((move) => move.type === type && move.pile === pile);

/**
 * How the mouse and the keyboard play. `act` chooses its move only when its turn in the queue comes, since
 * the moves ahead of it change what is listed.
 * @typedef {object} Player
 * @property {() => Scene | undefined} scene
 * @property {(chooseMove: (scene: Scene) => Move | undefined) => Promise<void>} act
 * @property {(text: string) => void} announce
 */
