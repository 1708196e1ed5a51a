// The lotteries that the house knows, and what each calls its balls.

import { getAll } from "/assets/api.js";

/** The house's own draws, as a lottery. The sizes of its pools depend on the edition, so they are 0 here. @type {API.Lottery} */
export const house = { name: "house", title: "The house", eras: [{ from: "", white: { drawn: 5, balls: 0 }, special: { drawn: 1, balls: 0 } }] };

/**
 * Fetches the lotteries, and puts the house first.
 * @param {{with_results?: boolean}} [query]
 */
export const getLotteries = async (query) => [house, .../** @type {API.Lottery[]} */ (await getAll("/lotteries", query))];

/**
 * @param {API.Lottery} lottery
 * @param {string} date
 */
export const eraOn = ({ eras }, date) => eras.findLast((era) => era.from <= date) ?? eras[0];

/**
 * Such as "white balls".
 * @param {API.Lottery} lottery
 * @param {"white" | "special"} drum
 * @param {number} [howMany]
 */
export const ballsName = ({ words }, drum, howMany = 2) => `${words?.[drum] ?? { white: "white", special: "mega" }[drum]} ball${howMany === 1 ? "" : "s"}`;
