// The server deals the rest of the board and pays an all-in in one move. Players want to see it card by card.

import { seatsShown, totalOf } from "./seats.js";

/** @import { HoldemScene } from "./seats.js" */

const longestStepMs = 700;

/**
 * The table as it stood before each deal to the board that came with a showdown, with the hands face up and nothing
 * that tells the result. `ending` is the scene itself, with only the facts that those steps have not acted out.
 * @param {HoldemScene} scene
 * @returns {{steps: HoldemScene[], stepMs: number, ending: HoldemScene}}
 */
export function runOut(scene) {
  const { view, facts, at } = scene, { result } = view;
  const deals = facts.filter(({ type }) => type === "board_dealt");
  if (!result || deals.length === 0 || !facts.some(({ type }) => type === "cards_shown")) return { steps: [], stepMs: 0, ending: scene };

  const seats = seatsShown(scene).map((seat) => {
    const part = result.seats.find((each) => each.seat === seat.seat && each.player === seat.player);
    return part ? { ...seat, stack: part.stack - part.paid, all_in: part.stack === part.paid, left: false } : seat;
  });
  const pots = result.pots.map((pot) => ({ ...pot, winners: undefined }));
  const steps = deals.map((_, dealt) => {
    const toCome = deals.slice(dealt).flatMap(({ cards }) => cards ?? []);
    return {
      ...scene,
      facts: dealt === 0 ? facts.slice(0, facts.indexOf(deals[0])) : [deals[dealt - 1]],
      view: { ...view, in_play: true, result: undefined, deadline: undefined, seats, pots, pot: totalOf(pots), board: view.board.slice(0, -toCome.length) },
    };
  });
  // The result keeps at least half of the pause before the next hand.
  const pauseMs = view.deadline ? Date.parse(view.deadline) - Date.parse(at) : Infinity;
  const ending = { ...scene, facts: facts.slice(facts.indexOf(deals[deals.length - 1])) };
  return { steps, stepMs: Math.min(longestStepMs, pauseMs / 2 / steps.length), ending };
}
