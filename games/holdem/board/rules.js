// The choices with which a table is opened, and its rules.

import { el, termList } from "/assets/dom.js";
import { money } from "/assets/format.js";

/** @import { Game } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */

const mostBigBlind = 10_000_00;
/** These are in big blinds. */
const [leastBuyIn, mostBuyIn] = [2, 10_000];

/** @param {number} cents */
const checkBigBlind = (cents) => (cents < 2 || cents > mostBigBlind || cents % 2 !== 0
  ? `The big blind is from 0.02 to ${money(mostBigBlind)}, and must halve exactly into the small one.` : "");

/**
 * @param {number} cents
 * @param {Game["options"]} chosen
 */
function checkBuyIn(cents, { big_blind }) {
  const [least, most] = [leastBuyIn * Number(big_blind), mostBuyIn * Number(big_blind)];
  return cents < least || cents > most ? `With this big blind, the buy-in is from ${money(least)} to ${money(most)}.` : "";
}

/** @type {BoardModule["options"]} */
export const options = {
  tournament: { label: "Game", choices: { false: "Cash game, for chips", true: "Tournament, for places" } },
  seats: { label: "Seats" },
  big_blind: { label: "Big blind (the small one is half)", cents: { check: checkBigBlind } },
  buy_in: { label: "Buy-in, or a tournament's starting stack", cents: { check: checkBuyIn, blank: "100 big blinds" } },
  level_hands: { label: "Hands before the blinds rise", onlyWith: "tournament" },
  turn_seconds: { label: "Seconds for each decision" },
  pause_seconds: { label: "Seconds between hands" },
  listed: { label: "List it in the lobby, for anyone to join" },
};

/** @param {Game} [game] */
export function rules(game) {
  const { turn_seconds = 30, level_hands = 10, tournament = false } = game?.options ?? {};
  return el("div", { class: "stack" },
    el("div", {}, el("h3", {}, "The game"), termList([
      ["A hand", "You get two cards, and five more come to the board: three, one and one. There is a round of betting before each, and one after the last."],
      ["Winning", "The best five of your seven cards win, unless everyone else folds first. Every hand that reaches the showdown is shown."],
      ["Best first", "Straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, a pair, high card."],
      ["Raising", "By at least the last full raise, or the big blind, and up to all your chips. A smaller all-in does not let those who have acted raise again."],
      ["Side pots", "From each player you can win only as much as you put in yourself. Press the pot to see who plays for which."],
      ["The clock", `You have ${turn_seconds} seconds for each decision. Then the house checks for you, or else folds. After two in a row you sit out.`],
      tournament
        ? ["Places", `Everyone has one stack, and no chips leave a wallet. The blinds rise every ${level_hands} hands, and are taken while you sit out. The last player with chips wins.`]
        : ["Your chips", "The buy-in leaves your wallet as you sit, and your stack returns as you leave. You can top up to the buy-in. A seat that misses 20 hands is freed."],
      ["The deck", "It is sealed before the players' seeds shuffle it, and this browser checks each card against it. A folded hand is never shown to anyone."],
    ])),
    el("div", {}, el("h3", {}, "Keys"), termList([
      ["F, K, C", "Fold, check, call. Before your turn, F and K choose the move in advance."],
      ["R", "Go to the amount. Type it, or use the up and down arrows. Enter bets it."],
      ["1 to 4", "Set the amount to half the pot, three quarters, the pot, or all-in."],
      ["L", "Open the last hand."],
    ])));
}
