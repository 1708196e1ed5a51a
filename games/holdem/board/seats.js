// Who is shown in which seat, and where that seat is on the screen.

/** @import { Scene } from "/assets/board.js" */
/** @typedef {Scene<API.HoldemView, API.HoldemFact>} HoldemScene */
/** @typedef {{row: "top" | "side" | "near", across: number}} Spot `across` runs from 0 at the left to 1 at the right. */

/** @param {API.HoldemView} view */
export const ownSeat = ({ seats, you }) => seats.find(({ seat }) => seat === you);

/**
 * The seats to draw. A player who went out with the last hand keeps their seat on the screen until the next one.
 * @param {HoldemScene} scene
 * @returns {API.HoldemSeatView[]}
 */
export function seatsShown({ view, over }) {
  const gone = (view.result?.seats ?? []).filter((part) => (over || !part.folded) && !view.seats.some(({ seat }) => seat === part.seat));
  return [...view.seats, ...gone.map(({ seat, player, stack, paid, won, folded, cards }) =>
    ({ seat, player, folded, cards, stack: stack - paid + won, paid: 0, bet: 0, dealt_in: true, left: true }))];
}

/** Where the seats of the far side are, by how many it has. */
const farSides = [[], [0.5], [0.22, 0.78], [0.1, 0.5, 0.9], [0, 1 / 3, 2 / 3, 1]];

/**
 * The places round a table, clockwise from the viewer's own.
 * @param {number} seats
 * @returns {Spot[]}
 */
export function spots(seats) {
  /** @type {Spot["row"][]} */
  const flank = seats >= 6 ? ["near", "side"] : seats >= 4 ? ["side"] : [];
  return [
    { row: "near", across: 0.5 },
    ...flank.map((row) => ({ row, across: 0 })),
    ...farSides[seats - 1 - 2 * flank.length].map((across) => /** @type {Spot} */ ({ row: "top", across })),
    ...flank.map((row) => ({ row, across: 1 })).reverse(),
  ];
}

/** @param {API.HoldemPot[]} pots */
export const totalOf = (pots) => pots.reduce((sum, { cents }) => sum + cents, 0);
