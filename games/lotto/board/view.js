// The lotto as the API gives it: a draw, its facts, the odds, and the history.

/** @typedef {{number: number, white: number[], mega: number, multiplier: number, prize: number}} Ticket */
/** @typedef {{white: number, mega: boolean}} Tier */
/**
 * @typedef {object} View
 * @property {string} rules
 * @property {"selling" | "drawing" | "sealed" | "paying" | "refunding" | "ended"} phase
 * @property {number} white_pool
 * @property {number} mega_pool
 * @property {number} price
 * @property {number[]} white In the order drawn.
 * @property {number} [mega]
 * @property {Ticket[]} tickets The viewer's own.
 * @property {number} tickets_sold
 * @property {number} jackpot
 * @property {number} won
 * @property {boolean} [void]
 * @property {string} [closes_at] Only a public draw has this and the rest.
 * @property {number} [beacon_round]
 * @property {string} [beacon_at]
 * @property {string} [previous]
 * @property {string} [tickets_hash]
 * @property {(Tier & {tickets: number, prize: number})[]} [winners]
 */
/** @typedef {{type: string, player?: string, tickets?: Ticket[], late?: boolean, cents?: number}} Fact */
/**
 * @typedef {{rules: string, white_pool: number, mega_pool: number, price: number, any_prize_one_in: number,
 *   tiers: (Tier & {prize: number, one_in: number})[], multipliers: {multiplier: number, one_in: number}[]}} Odds
 */
/** @typedef {{white: number[], specials: number[]}} Balls */
/**
 * @typedef {Balls & {id: string, date: string, state: "open" | "closed" | "drawn" | "void", draw?: number, source?: string,
 *   correction?: {reason: string, at: string}, others?: (Balls & {source?: string, standing: "conflict" | "replaced"})[],
 *   rules?: string, closes_at?: string, jackpot?: number, tickets_sold?: number}} Draw
 */
/**
 * @typedef {{balls: number, lowest: number, drawn: number, counts: number[], expected: number, band: {low: number, high: number}, chi2: number, p: number,
 *   reliable: boolean, last_seen: {ball: number, draws_ago: number, never?: boolean}[]}} Pool
 */
/** @typedef {{name?: string, from: string, to: string, draws: number, white: Pool, mega?: Pool}} Era */
/** @typedef {{kind: string, date?: string, until?: string, detail: string, draw?: string, closes_at?: string}} Finding */
/** @typedef {{draws: number, eras: Era[], findings: Finding[]}} Report */

export const whiteBalls = 5;

/** @type {Record<string, string>} */
export const editions = { 2005: "2005 rules: 1.00 a ticket", 2025: "2025 rules: 5.00 a ticket, with multipliers" };

/**
 * The balls that are out, in the order drawn.
 * @param {{white: number[], mega?: number}} draw
 */
export const ballsOf = ({ white, mega }) => (mega ? [...white, mega] : white);
