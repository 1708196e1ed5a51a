// The lotto's editions, and the balls of a draw.

/** @typedef {Pick<API.LottoTierOdds, "white" | "mega">} Tier */
/** @typedef {Pick<API.Draw, "white" | "specials">} Balls */

export const whiteBalls = 5;

/** @type {Record<string, string>} */
export const editions = { 2005: "2005 rules: 1.00 a ticket", 2025: "2025 rules: 5.00 a ticket, with multipliers" };

/**
 * The balls that are out, in the order drawn.
 * @param {{white: number[], mega?: number}} draw
 */
export const ballsOf = ({ white, mega }) => (mega ? [...white, mega] : white);
