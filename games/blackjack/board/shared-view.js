// A shared table as the server shows it, and each seat's part of it.

/** @import { Scene } from "/assets/board.js" */

/** @typedef {Scene<API.BlackjackTableView, API.BlackjackTableFact>} SharedScene */

/**
 * The viewer's seat. It is not found by the view's `you`, since a stream sends everyone the same view.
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
export const asSoloView = (view, seat) => ({ ...view, ...seat, active: view.turn === seat.player ? seat.active : -1 });

/**
 * Whether a seat may bet now. It may not while a departed player's bet lies in that seat, or its own player's in another.
 * @param {API.BlackjackTableView} view
 * @param {API.BlackjackTableSeatView} seat
 */
export const mayBet = ({ phase, departed = [] }, { seat, player, hands }) =>
  phase === "payout" || (phase === "betting" && hands.length === 0 && !departed.some((left) => left.seat === seat || left.player === player));
