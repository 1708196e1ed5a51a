// The three tables' rules, and their odds.

import { el, termList } from "/assets/dom.js";

/** @import { Game } from "/assets/api.js" */

/** @typedef {{name: string, decks: number, cut: number, hitsSoft17: boolean, liberal: boolean, edge: string}} HouseRules */

/** @type {Record<string, HouseRules>} */
export const tables = {
  classic: { name: "Classic", decks: 1, cut: 13, hitsSoft17: false, liberal: false, edge: "0.61%" },
  vegas: { name: "Vegas", decks: 6, cut: 78, hitsSoft17: false, liberal: true, edge: "0.35%" },
  vegas_h17: { name: "Vegas H17", decks: 6, cut: 78, hitsSoft17: true, liberal: true, edge: "0.56%" },
};

/** @param {Game} [game] */
export const tableOf = (game) => tables[String(game?.options?.table)] ?? tables.classic;

/** @param {Game} [game] */
export const rules = (game) => rulesOf(tableOf(game));

/** @param {HouseRules} table */
export function rulesOf({ name, decks, cut, hitsSoft17, liberal, edge }) {
  const terms = [
    ["Cards", "Court cards count 10. An ace counts 11, or 1 if that would take you over 21."],
    ["Bets", liberal ? "Any whole amount from 5 to 500." : "10, 20 or 50."],
    ["Pays", "A win pays 1 to 1, and a blackjack (21 on the deal) 3 to 2. A push returns your bet."],
    ["Dealer", `Checks for blackjack first, draws to 16, and ${hitsSoft17 ? "hits" : "stands on"} a soft 17.`],
    ["Double", `On ${liberal ? "any two cards, after a split too" : "two cards that make 9, 10 or 11"}. You get one more card.`],
    ["Split", liberal ? "Two cards of one value, up to four hands. Split aces get one card each." : "Not at this table."],
    ["Surrender", liberal ? "As your first move, for half your bet back." : "Not at this table."],
    ["Insurance", "Offered under a dealer's ace. It costs half your bet, and pays 2 to 1 if the dealer has blackjack."],
    ["Shoe", `${decks === 1 ? "One deck" : "Six decks"}, shuffled again after the hand that leaves fewer than ${cut} cards.`],
    ["Odds", `Against basic strategy, the house keeps about ${edge} of what is bet.`],
  ];
  return el("div", {}, el("h3", {}, `The ${name} table`), termList(terms));
}
