// Marking the cards that won a showdown.

import { card, cardName } from "/assets/cards.js";

/**
 * The five cards that won a showdown's main pot, or more if it was split.
 * @param {Pick<API.HoldemHand, "seats" | "pots">} [hand]
 */
export const winningCards = (hand) => hand?.seats.filter(({ seat }) => hand.pots[0]?.winners?.includes(seat)).flatMap(({ best }) => best ?? []) ?? [];

/**
 * Draws cards, and marks those that won.
 * @param {string[]} codes
 * @param {string[]} winning
 */
export const markedCards = (codes, winning) => codes.map((code) => {
  const face = card(code);
  if (winning.length > 0) face.classList.add(winning.includes(code) ? "winning" : "beaten");
  if (winning.includes(code)) face.setAttribute("aria-label", `${cardName(code)}, in the winning hand`);
  return face;
});
