// Moves and hands in words.

import { cardName } from "/assets/cards.js";
import { money, roundMoney, words } from "/assets/format.js";
import { resultWords } from "./round.js";

/** @import { Move } from "/assets/api.js" */

/** @param {Move} move */
export function say({ type, cents }) {
  if (type === "bet") return `Bet ${roundMoney(Number(cents))}`;
  return type === "decline" ? "Decline insurance" : words(type);
}

/**
 * How a whole shoe went for the player.
 * @param {number} net
 */
export const netInWords = (net) => (net === 0 ? "You broke even." : `You ${net > 0 ? "won" : "lost"} ${money(Math.abs(net))} in all.`);

/** @param {string[]} cards */
const list = (cards) => cards.map(cardName).join(", ");

/** @param {API.BlackjackHandView} hand */
export const handInWords = ({ cards, soft, total, result }) => `${list(cards)}, ${soft ? "soft " : ""}${total}.${result ? ` ${resultWords[result]}.` : ""}`;

/** @param {API.BlackjackView["dealer"]} dealer */
export const dealerInWords = ({ cards, total }) => `Dealer: ${list(cards)}, ${total}.`;
