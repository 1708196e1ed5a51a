// Moves and hands in words.

import { cardName } from "/assets/cards.js";
import { roundMoney, words } from "/assets/format.js";
import { resultWords } from "./round.js";

/** @import { Move } from "/assets/api.js" */

/** @param {Move} move */
export function say({ type, cents }) {
  if (type === "bet") return `Bet ${roundMoney(Number(cents))}`;
  return type === "decline" ? "Decline insurance" : words(type);
}

/** @param {string[]} cards */
const list = (cards) => cards.map(cardName).join(", ");

/** @param {API.BlackjackHandView} hand */
export const handInWords = ({ cards, soft, total, result }) => `${list(cards)}, ${soft ? "soft " : ""}${total}.${result ? ` ${resultWords[result]}.` : ""}`;

/** @param {API.BlackjackView["dealer"]} dealer */
export const dealerInWords = ({ cards, total }) => `Dealer: ${list(cards)}, ${total}.`;
