// Checking a finished game's cards against its seeds.

import { columns } from "./piles.js";

/** @import { BoardModule } from "/assets/board.js" */

const dealtCards = 28;

/**
 * The place in the shuffle of a tableau card. Each row of the deal starts a column further right.
 * @param {number} column
 * @param {number} row
 */
const dealtPlace = (column, row) => row * 7 - (row * (row + 1)) / 2 + column;

/** @type {NonNullable<BoardModule["derive"]>} */
export async function derive(chance, _game, frames) {
  const down = [...columns.keys()];
  /** @type {{place: number, code: string}[]} */
  const seen = [];
  /** @type {Set<string>} */
  const drawn = new Set();
  const see = (/** @type {number} */ place, /** @type {string} */ code) => {
    if (!seen.some((old) => old.place === place && old.code === code)) seen.push({ place, code });
  };
  for (const { type, pile = "", cards = [] } of frames.flatMap((frame) => /** @type {API.KlondikeFact[]} */ (frame.facts))) {
    const column = columns.indexOf(pile);
    if (type === "dealt") cards.forEach((code, i) => see(dealtPlace(i, i), code));
    if (type === "turned_up") see(dealtPlace(column, --down[column]), cards[0]);
    if (type === "undone" && pile) down[column]++;
    if (type !== "drawn") continue;
    // The stock's cards first appear in the order of the shuffle. Later passes only repeat them.
    for (const code of cards) if (!drawn.has(code)) see(dealtCards + drawn.add(code).size - 1, code);
  }
  const deck = await chance.deck(1);
  return { what: "cards", shown: seen.map(({ code }) => code), derived: seen.map(({ place }) => deck[place]) };
}
