// The lotteries that the house knows, and what each calls its balls.

import { getAll } from "/assets/api.js";

/** @typedef {{drawn: number, same_drum?: boolean}} Drum */
/**
 * @typedef {object} Lottery
 * @property {string} name
 * @property {string} title
 * @property {{white?: string, special?: string}} [words] Each goes before "ball".
 * @property {{from: string, white: Drum, special?: Drum}[]} eras The oldest first.
 * @property {{days?: {from?: string, draws?: number}[]}} [calendar]
 */

/** @type {Lottery} */
export const house = { name: "house", title: "The house", eras: [{ from: "", white: { drawn: 5 }, special: { drawn: 1 } }] };

/**
 * The house comes first.
 * @param {{with_results?: boolean}} [query]
 */
export const getLotteries = async (query) => [house, .../** @type {Lottery[]} */ (await getAll("/lotteries", query))];

/**
 * @param {Lottery} lottery
 * @param {string} date
 */
export const eraOn = ({ eras }, date) => eras.findLast((era) => era.from <= date) ?? eras[0];

/**
 * Such as "white balls".
 * @param {Lottery} lottery
 * @param {"white" | "special"} drum
 * @param {number} [howMany]
 */
export const ballsName = ({ words }, drum, howMany = 2) => `${words?.[drum] ?? { white: "white", special: "mega" }[drum]} ball${howMany === 1 ? "" : "s"}`;
