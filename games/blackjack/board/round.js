// A round of Blackjack as the server shows it, and the steps by which its facts lead there.

export const faceDown = "??";

/** @type {Record<string, string>} */
export const resultWords = { blackjack: "Blackjack", win: "Win", push: "Push", lose: "Lose", bust: "Busted", surrender: "Surrendered" };

/**
 * What a fact does to the player's funds.
 * @param {API.BlackjackFact} fact
 */
export const transfer = ({ type, cents = 0 }) => (["bet_placed", "doubled", "hand_split", "insured"].includes(type) ? -cents : cents);

/**
 * Counts the cards that show. The server gives only the last total, and the board needs each on the way.
 * @param {string[]} cards
 */
function counted(cards) {
  const points = cards.filter((code) => code !== faceDown).map((code) => "A23456789".indexOf(code[0]) + 1 || 10);
  const hard = points.reduce((sum, point) => sum + point, 0);
  const soft = points.includes(1) && hard <= 11;
  return { cards, total: soft ? hard + 10 : hard, soft };
}

/**
 * The view one fact later. It is only for acting a move out, which always ends on the server's own view.
 * @param {API.BlackjackView} before
 * @param {API.BlackjackFact} fact
 * @returns {API.BlackjackView}
 */
export function after(before, fact) {
  const view = { ...before, hands: [...before.hands], change: before.change + transfer(fact) };
  const { hand: at = 0, card = faceDown, cents = 0 } = fact;
  const hand = view.hands[at];
  switch (fact.type) {
    case "bet_placed":
      return { ...view, phase: "playing", dealer: counted([]), hands: [{ ...counted([]), bet: cents }], active: 0, change: -cents };
    case "card_shown":
    case "hole_dealt":
      view.cards_left = Math.max(view.cards_left - 1, 0);
      if (fact.to === "player") view.hands[at] = { ...hand, ...counted([...hand.cards, card]) };
      else view.dealer = counted([...view.dealer.cards, card]);
      break;
    case "hole_shown":
      view.dealer = counted([view.dealer.cards[0], card]);
      break;
    case "doubled":
      view.hands[at] = { ...hand, bet: hand.bet + cents };
      break;
    case "hand_split":
      view.hands.splice(at, 1, ...hand.cards.map((code) => ({ ...counted([code]), bet: hand.bet })));
      break;
    case "hand_ended":
      view.active = at + 1;
      break;
    case "hand_settled":
      view.hands[at] = { ...hand, result: fact.result };
      break;
  }
  return view;
}
