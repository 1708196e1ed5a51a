// Where in the deal each card on the table must have lain, for the browser's check of the sealed deck.

/** @import { FaceUp } from "/assets/board.js" */

const mostSeats = 9;

/** @param {string} code */
const numberOf = (code) => "CDHS".indexOf(code[1]) * 13 + "A23456789TJQK".indexOf(code[0]);

/**
 * The cards go round twice from the button's left, and the board follows them. A seat to which the facts give
 * any other places has none here, since a house that could choose the places could choose the cards.
 * @param {API.HoldemView} view
 * @param {API.HoldemFact[]} facts
 * @param {string} viewer
 * @returns {FaceUp[]}
 */
function faceUp(view, facts, viewer) {
  const button = facts.find(({ type }) => type === "hand_begun")?.seat ?? 0;
  const fromButton = (/** @type {API.HoldemFact} */ { seat = 0 }) => (seat - button - 1 + mostSeats) % mostSeats;
  const dealt = facts.filter(({ type }) => type === "cards_dealt").sort((a, b) => fromButton(a) - fromButton(b));
  const placesOf = new Map(dealt.map(({ player, places }, at) => [player, String(places) === String([at, dealt.length + at]) ? places : []]));
  const hands = [{ player: viewer, cards: view.your_cards }, ...view.seats, ...(view.result?.seats ?? [])];
  return [
    ...hands.flatMap(({ player, cards }) => (cards ?? []).map((code, at) => ({ place: placesOf.get(player)?.[at], card: numberOf(code) }))),
    ...(view.board ?? []).map((code, at) => ({ place: 2 * dealt.length + at, card: numberOf(code) })),
  ];
}

export const sealedDeck = { size: 52, faceUp };
