// The cards that a shoe's facts show, beside those that its seeds give.

import { faceDown } from "./round.js";

/** @import { Dealt } from "/assets/board.js" */
/** @import { Chance } from "/assets/fair.js" */

/**
 * @param {Chance} chance
 * @param {number} decks
 * @param {(API.BlackjackFact | API.BlackjackTableFact)[]} facts
 * @returns {Promise<Dealt>}
 */
export async function dealtFrom(chance, decks, facts) {
  const shoe = await chance.deck(decks);
  /** @type {string[]} */
  const shown = [];
  let roundStart = 0, hole = 0;
  for (const { type, card = faceDown } of facts) {
    if (type === "bet_placed") roundStart = shown.length;
    if (type === "hole_dealt") hole = shown.length;
    if (type === "card_shown" || type === "hole_dealt") shown.push(card);
    if (type === "hole_shown") shown[hole] = card;
    if (type === "discards_shuffled") shoe.push(...(await chance.shuffle("discards", roundStart)).map((place) => shoe[place]));
  }
  // A void can leave a hole card that nobody saw.
  const seen = shown.flatMap((card, place) => (card === faceDown ? [] : [place]));
  return { what: "The cards, in the order dealt", shown: seen.map((place) => shown[place]), derived: seen.map((place) => shoe[place]) };
}
