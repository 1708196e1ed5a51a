// What the API says of a raffle.

/** @typedef {"open" | "listing" | "sealed" | "drawn" | "void"} Phase */
/** @typedef {{prize: number, entry: number}} Winner */
/** @typedef {{first: string, of: string, prize: number, reason: string}} Redraw */
/**
 * @typedef {{title: string, phase: Phase, prizes: string[], listed: boolean, entries: number, total_weight: number, entries_hash?: string,
 *   closes_at: string, draws_at: string, beacon_round?: number, winners: Winner[], redraw?: Redraw, yours?: {entry: number, prize?: number}}} View
 */
/**
 * A raffle as lists give it.
 * @typedef {{id: string, title: string, phase: Phase, over: boolean, listed: boolean, prizes: number, entries: number, entries_hash?: string, winners: Winner[],
 *   opened_at: string, closes_at: string, draws_at: string, void?: {by: string, at: string, reason: string}, redraw?: Redraw, redraws?: string[],
 *   entered?: boolean, members_only?: boolean}} Raffle
 */

export const home = "/raffles";
