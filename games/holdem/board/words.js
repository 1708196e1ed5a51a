// What the table says, on the cloth and to a screen reader.

import { cardName } from "/assets/cards.js";
import { money, ordinal, roundMoney, several, words } from "/assets/format.js";
import { named } from "/assets/names.js";
import { wonWith } from "./holding.js";
import { ownSeat, totalOf } from "./seats.js";

/** @import { Move } from "/assets/api.js" */
/** @import { HoldemScene } from "./seats.js" */

/** @type {Record<string, string>} */
const moveWords = {
  sit: "Sit down", leave: "Leave the table", show: "Show the cards", start: "Start the tournament",
  deal: "Deal a hand", time_out: "Time is up", resume: "Start the clock afresh",
};

/** @param {Move} move */
export const say = ({ type, to }) => (type === "raise" ? `Raise to ${money(Number(to))}` : moveWords[type] ?? words(type));

/** @type {Partial<Record<API.HoldemFact["type"], string>>} */
const factWords = {
  sat: "sits down", bought_in: "buys in for", stack_given: "gets a stack of", sat_out: "sits out", came_back: "comes back", cashed_out: "takes away",
  left: "leaves the seat", timed_out: "runs out of time", blind_posted: "posts a blind of", folded: "folds", checked: "checks", called: "calls",
  cards_shown: "shows", bet_returned: "takes back", pot_won: "wins", board_dealt: "The board gets", tournament_started: "The tournament starts",
  hand_ended: "The hand ends", hand_called_off: "The hand is called off", table_closed: "The table closes",
};

/** @param {API.HoldemFact} fact */
export function sayFact({ type, cents, to = 0, place = 0 }) {
  if (type === "hand_begun") return `A hand is dealt, with blinds of ${blinds(cents ?? 0)}`;
  if (type === "raised") return `makes the bet ${money(to)}`;
  if (type === "placed") return `finishes ${ordinal(place)}`;
  return [factWords[type], cents && money(cents)].filter(Boolean).join(" ");
}

/** @param {string} name */
export const variant = (name) => (name === "tournament" ? "Tournament" : "Cash game");

/** @param {API.HoldemView} view */
export function leaving(view) {
  const own = ownSeat(view);
  if (!own) return "";
  if (view.tournament?.started) return `You go out of the tournament in ${ordinal(view.seats.filter(({ left }) => !left).length)} place, and cannot come back.`;
  if (view.tournament) return "The tournament has not started, so leaving costs nothing.";
  const stack = own.stack > 0 ? `Your stack of ${money(own.stack)} goes back to your wallet.` : "You have no stack to take back.";
  if (!view.in_play || !own.dealt_in || own.folded) return stack;
  if (own.all_in) return "You are all-in, so your hand plays on. Whatever it wins goes to your wallet.";
  return `${stack} Your hand is folded when its turn comes${own.paid > 0 ? `, and the ${money(own.paid)} that you have put in stays in the pot` : ""}.`;
}

/** @param {number} big */
const blinds = (big) => `${roundMoney(big / 2)}/${roundMoney(big)}`;

/** @param {API.HoldemView} view */
export const blindsLine = ({ hand, big_blind, result }) => `${hand > 0 ? `Hand ${hand} ·` : "Blinds"} ${blinds(result?.big_blind ?? big_blind)}`;

/** @param {API.HoldemView} view */
export function nextLevel({ tournament, buy_in, big_blind, result }) {
  if (!tournament) return `Buy-in ${roundMoney(buy_in)}`;
  if (result && result.big_blind !== big_blind) return `Next hand: ${blinds(big_blind)}`;
  return `${blinds(tournament.next_big_blind)} from hand ${tournament.rises_at_hand}`;
}

/**
 * @param {number} index
 * @param {boolean} [short]
 */
export const potName = (index, short) => (index === 0 ? `Main${short ? "" : " pot"}` : `Side${short ? "" : " pot"} ${index}`);

/**
 * @param {HoldemScene} scene
 * @param {number[]} numbers
 * @param {{seat: number, player: string}[]} seats
 */
export const namesAt = (scene, numbers, seats) => seats.filter(({ seat }) => numbers.includes(seat)).map(({ player }) => named(scene, player)).join(", ");

/**
 * Who won a pot, or how many can.
 * @param {HoldemScene} scene
 * @param {API.HoldemPot} pot
 */
export function potShare(scene, { seats, winners }) {
  const { result, you = 0 } = scene.view;
  if (result && winners) return namesAt(scene, winners, result.seats);
  return seats.includes(you) ? `you and ${seats.length - 1}` : several(seats.length, "player");
}

/**
 * @param {HoldemScene} scene
 * @param {API.HoldemHand} hand
 */
function whoWon(scene, { pots, seats }) {
  const [main] = pots;
  const winners = seats.filter(({ seat }) => main?.winners?.includes(seat));
  if (winners.length === 0) return "";
  const [{ player }] = winners;
  const who = winners.length > 1 ? `${namesAt(scene, main.winners ?? [], seats)} split` : player === scene.viewer ? "You win" : `${named(scene, player)} wins`;
  const winsAll = pots.every((pot) => String(pot.winners) === String(main.winners));
  return `${who} ${winsAll ? money(totalOf(pots)) : "the main pot"}${wonWith(main, seats)}.`;
}

/** @type {Record<string, string>} */
const deeds = { folded: "folds", checked: "checks", called: "calls", timed_out: "runs out of time" };

/**
 * A move of a turn, as a sentence. Anything else gives "".
 * @param {string} name
 * @param {{type: string, to?: number}} step
 * @param {{opens: boolean, allIn: boolean}} how `opens` says that nobody had bet in that round, and `allIn` that it left the player no chips.
 */
export function stepInWords(name, { type, to = 0 }, { opens, allIn }) {
  const deed = type === "raised" ? `${opens ? "bets" : "raises to"} ${money(to)}` : deeds[type];
  return deed ? `${name} ${deed}${allIn && (type === "raised" || type === "called") ? ", all-in" : ""}.` : "";
}

/** @param {HoldemScene} scene */
function lastSteps(scene) {
  const { board, seats } = scene.view;
  const opens = Boolean(board?.length) && seats.filter(({ bet }) => bet > 0).length === 1;
  return scene.facts.map((fact) => {
    const allIn = seats.some(({ seat, all_in }) => seat === fact.seat && all_in);
    return fact.player && stepInWords(named(scene, fact.player), fact, { opens: opens && fact.cents === fact.to, allIn });
  }).filter(Boolean).join(" ");
}

/**
 * The line under the board: how the hand ended, the last move, or what the table waits for.
 * @param {HoldemScene} scene
 */
export function tableLine(scene) {
  const { view } = scene;
  if (view.result) return whoWon(scene, view.result);
  if (view.in_play) return lastSteps(scene);
  if (scene.over) return "The table has closed.";
  if (view.deadline) return "The first hand is coming.";
  return view.tournament ? `${view.seats.length} of ${view.seat_count} seats are taken.` : "It takes two to play.";
}

/**
 * What someone who is watching would sit down to.
 * @param {HoldemScene} scene
 */
function termsOfSeat({ view, viewer, balance, season }) {
  if (view.tournament?.started) return "This tournament has started, so nobody else can sit down.";
  if (view.tournament) return `This is a tournament${season ? " that counts in a season" : ""}. A seat costs no chips.`;
  if (lacksBuyIn(view, viewer, balance)) return `The buy-in is ${money(view.buy_in)}, and you have ${money(balance)}.`;
  return `A seat takes ${money(view.buy_in)} from your wallet. Your stack goes back when you leave.`;
}

/**
 * Who can start a tournament, with the verb.
 * @param {HoldemScene} scene
 */
function starter(scene) {
  const [opener] = scene.players;
  return opener.seat && opener.player !== scene.viewer ? `${named(scene, opener.player)} starts` : "you start";
}

/**
 * Why the viewer has no move of a turn.
 * @param {HoldemScene} scene
 */
export function whyIdle(scene) {
  const { view, players, viewer, over } = scene;
  const own = ownSeat(view), place = players.find(({ player }) => player === viewer)?.place;
  if (place) return place === 1 ? "You won the tournament." : `You finished ${ordinal(place)}.`;
  if (over) return "";
  if (!own) return termsOfSeat(scene);
  if (own.sitting_out) return view.tournament ? "You are sitting out. Your blinds are still taken." : "You are sitting out of the coming hands.";
  if (view.tournament && !view.tournament.started) return `It starts when every seat is taken, or when ${starter(scene)} it.`;
  if (own.all_in) return "You are all-in.";
  if (own.stack === 0) return "You have no chips. Top up to play on.";
  if (!view.in_play) return view.deadline ? "" : "Waiting for another player.";
  if (!own.dealt_in) return "You play from the next hand.";
  return own.folded ? "You have folded." : "Choose now, and it is played when your turn comes.";
}

/**
 * Whether a player who is watching could not pay for a seat.
 * @param {API.HoldemView} view
 * @param {string} viewer
 * @param {number} balance
 */
export const lacksBuyIn = (view, viewer, balance) => Boolean(viewer) && !view.you && !view.tournament && balance < view.buy_in;

/**
 * What a screen reader is told unasked. The page says whose turn it is.
 * @param {HoldemScene} scene
 */
export function announcement(scene) {
  const { view, facts, viewer } = scene;
  const has = (/** @type {string} */ wanted) => facts.some(({ type }) => type === wanted);
  return [
    has("hand_begun") && view.your_cards && `Hand ${view.hand}. You hold ${view.your_cards.map(cardName).join(" and ")}.`,
    lastSteps(scene),
    has("board_dealt") && `The board is ${view.board?.map(cardName).join(", ")}.`,
    has("hand_ended") && view.result && whoWon(scene, view.result),
    view.turn === viewer && `The pot is ${money(view.pot)}. ${view.to_call ? `It is ${money(view.to_call)} to call.` : "You can check."}`,
  ].filter(Boolean).join(" ");
}
