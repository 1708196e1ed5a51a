// A shared table as the server shows it, and each seat's part of it.

/** @import { Scene } from "/assets/board.js" */

/** @typedef {Scene<API.BlackjackTableView, API.BlackjackTableFact>} SharedScene */

/**
 * A stream's views are the same for all, so this goes by the viewer and not by `you`.
 * @param {SharedScene} scene
 */
export const ownSeat = ({ view, viewer }) => view.seats.find((seat) => seat.player === viewer);

/** @param {SharedScene} scene */
export const ownFacts = ({ facts, viewer }) => facts.filter((fact) => viewer && fact.player === viewer);

/**
 * The table as if one seat had it to itself.
 * @param {API.BlackjackTableView} view
 * @param {API.BlackjackTableSeatView} seat
 * @returns {API.BlackjackView}
 */
export const alone = (view, seat) => ({ ...view, ...seat, active: view.turn === seat.player ? seat.active : -1 });

/**
 * Whether a seat may bet now. A bet that was left behind, in it or by its player, keeps it out of the round.
 * @param {API.BlackjackTableView} view
 * @param {API.BlackjackTableSeatView} seat
 */
export const mayBet = ({ phase, departed = [] }, { seat, player, hands }) =>
  phase === "payout" || (phase === "betting" && hands.length === 0 && !departed.some((left) => left.seat === seat || left.player === player));
