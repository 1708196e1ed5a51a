// What a shared table says, on the cloth and to a screen reader.

import { money, roundMoney, signedMoney } from "/assets/format.js";
import { named } from "/assets/names.js";
import { remarkOn } from "./cloth.js";
import { mayBet, ownFacts, ownSeat } from "./shared-view.js";
import { dealerInWords, handInWords } from "./words.js";

/** @import { SharedScene } from "./shared-view.js" */

/** A third round in a row without a bet frees a seat. */
export const missesBeforeWarning = 2;

/**
 * What the table is waiting for.
 * @param {SharedScene} scene
 */
export function tablePrompt(scene) {
  const { view, viewer } = scene;
  const own = ownSeat(scene);
  const awaited = view.seats.filter((seat) => seat.awaited);
  const who = awaited.length === 1 ? named(scene, awaited[0].player) : `${awaited.length} players`;
  if (scene.over) return "This shoe is over";
  if (view.turn) return view.turn === viewer ? "Your turn" : `${named(scene, view.turn)} to play`;
  if (view.phase === "insurance") return own?.awaited ? "Take insurance?" : `Insurance: waiting for ${who}`;
  if (own && mayBet(view, own)) return own.missed === missesBeforeWarning ? "Miss one more and the seat is freed" : "Place your bet";
  return awaited.length > 0 ? `Waiting for ${who} to bet` : "Waiting for bets";
}

/**
 * Why the viewer has nothing to choose.
 * @param {SharedScene} scene
 */
export function whyIdle(scene) {
  const own = ownSeat(scene);
  const score = scene.players.find(({ player }) => player === scene.viewer)?.score;
  if (scene.over) return score === undefined ? "" : `You finished this shoe at ${signedMoney(score)}.`;
  if (!own) return ownFacts(scene).some(({ type }) => type === "seat_freed") ? "You missed three rounds, so your seat was freed." : "You are watching.";
  if (own.hands.length === 0) return "You play from the next round.";
  if (own.timed_out) return "Your time ran out, so the house stands for you.";
  if (scene.view.phase === "betting") return "Your bet is down.";
  const playing = scene.view.seats.find(({ player }) => player === scene.view.turn);
  return !own.hands[0].result && (!playing || playing.seat < own.seat) ? "Your turn is coming." : "The others are playing.";
}

/**
 * A seat's state in a word or two, where its cards do not tell it.
 * @param {SharedScene} scene
 * @param {API.BlackjackTableSeatView} seat
 */
export function stateOf({ view, over }, seat) {
  if (over) return "";
  if (seat.timed_out) return "Timed out";
  if (seat.awaited && view.phase === "insurance") return "Insurance?";
  if (seat.hands.length > 0) return "";
  if (seat.missed) return seat.missed === missesBeforeWarning ? "Missed 2: one more and the seat is freed" : "Missed a round";
  return mayBet(view, seat) ? "Yet to bet" : "Plays next round";
}

/** @param {API.BlackjackTableSeatView} seat */
export const isSettled = ({ hands }) => hands.length > 0 && hands.every((hand) => hand.result);

/** @param {number} change */
const outcome = (change) => (change === 0 ? "even" : `${change > 0 ? "won" : "lost"} ${roundMoney(Math.abs(change))}`);

/** @param {API.BlackjackTableSeatView} seat */
export const handsInWords = (seat) => [
  ...seat.hands.filter((hand) => hand.bet > 0).map((hand, at) =>
    `${seat.hands.length > 1 ? `Hand ${at + 1}, bet` : "Bet"} ${roundMoney(hand.bet)}${hand.cards.length > 0 ? `: ${handInWords(hand)}` : "."}`),
  isSettled(seat) && `In all, ${outcome(seat.change)}.`,
].filter(Boolean).join(" ");

/**
 * What a screen reader is told unasked: the viewer's own cards, and how a round ended. Others' moves give "",
 * and the page says whose turn it is.
 * @param {SharedScene} scene
 */
export function announcement(scene) {
  const { view, viewer, facts } = scene;
  const own = ownSeat(scene), mine = ownFacts(scene);
  const ended = facts.some(({ type }) => type === "round_ended");
  const opensBetting = view.phase === "betting" && own?.awaited && facts.some(({ type }) => type === "clock_set");
  if (opensBetting) return `The clock is running. ${tablePrompt(scene)}.`;
  if (!ended && mine.length === 0) return scene.over ? `${tablePrompt(scene)}.` : "";
  const remark = remarkOn(mine)?.replace(/(?<![.?])$/, ".");
  const myTurn = Boolean(view.turn) && view.turn === viewer;
  return [
    own && handsInWords(own),
    view.dealer.cards.length > 0 && dealerInWords(view.dealer),
    myTurn && own && own.hands.length > 1 && `Hand ${own.active + 1} to play.`,
    remark,
    ...(ended && !own ? view.seats.filter(isSettled).map((seat) => `${named(scene, seat.player)}: ${outcome(seat.change)}.`) : []),
    ended && own && `Funds ${money(scene.balance)}.`,
    (scene.over || (own && mayBet(view, own))) && `${tablePrompt(scene)}.`,
  ].filter(Boolean).join(" ");
}
