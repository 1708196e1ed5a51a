// A raffle with its redraws: who holds each prize, and what becomes of one person's entries.

import { get, getAll } from "/assets/api.js";

/** @import { Game } from "/assets/api.js" */

/**
 * A prize of the first raffle, followed through its redraws.
 * @template {API.Raffle} [Raffle=API.Raffle]
 * @typedef {object} Holding
 * @property {number} prize Its number in the first raffle.
 * @property {Win<Raffle>} [win] The win that stands. There is none while a redraw is awaited.
 * @property {Raffle} [pending] The redraw that is awaited.
 * @property {(Win<Raffle> & {redraw: Raffle})[]} forfeits The wins that a redraw took away.
 */
/**
 * @template {API.Raffle} [Raffle=API.Raffle]
 * @typedef {{number: number, raffle: Raffle, winner: Raffle["winners"][number]}} Win `number` is the entry's in the first raffle.
 */
/**
 * @typedef {object} Fate
 * @property {"waiting" | "won" | "forfeited" | "lost" | "void"} state
 * @property {Holding[]} won
 * @property {{prize: number, taken: API.Raffle}[]} forfeited Each with the redraw that took it.
 * @property {API.Raffle} [awaited] The draw in which the person still has a chance.
 */

/**
 * The first raffle and all its redraws, the oldest first, from the id of any of them.
 * @param {string} id
 */
export const readFamily = async (id) => /** @type {API.Raffle[]} */ (await getAll("/raffles", { family: id })).reverse();

/**
 * The other raffles that opened within a day, the newest first.
 * @param {string} id
 */
export const readNearby = async (id) => /** @type {API.Raffle[]} */ (await getAll("/raffles", { near: id }));

/** @param {string} id */
export const readGame = (id) => /** @type {Promise<Game<API.RaffleView>>} */ (get(`/games/${id}`));

/**
 * An entry's number in the first raffle. It differs only in the oldest raffles, whose redraws count from 1 again.
 * @param {API.Raffle[]} family
 * @param {string} id The raffle in whose list it has this number.
 * @param {number} entry
 */
export function firstNumber(family, id, entry) {
  for (const { winners, number } of family.slice(0, family.findIndex((raffle) => raffle.id === id)).reverse()) {
    for (const gone of winners.map((winner) => winner.entry).sort((a, b) => a - b)) if (!number && gone <= entry) entry++;
  }
  return entry;
}

/**
 * Gives a Holding for each prize that the first raffle gave out. A redraw that ended without a winner took nothing.
 * @template {API.Raffle} Raffle
 * @param {Raffle[]} family
 * @returns {Holding<Raffle>[]}
 */
export const holdingsOf = (family) => (family[0]?.winners ?? []).map((first) => {
  /** @type {Holding<Raffle>} */
  const holding = { prize: first.prize, win: { number: first.entry, raffle: family[0], winner: first }, forfeits: [] };
  for (const redraw of standingDraws(family)) {
    const { win } = holding, [winner] = redraw.winners;
    if (!win || redraw.redraw?.of !== win.raffle.id || redraw.redraw.prize !== win.winner.prize) continue;
    holding.forfeits.push({ ...win, redraw });
    holding.win = winner && { number: firstNumber(family, redraw.id, winner.entry), raffle: redraw, winner };
    holding.pending = winner ? undefined : redraw;
  }
  return holding;
});

/**
 * The draws of a family that have given out a prize, or still may.
 * @template {API.Raffle} Raffle
 * @param {Raffle[]} family
 */
export const standingDraws = (family) => family.filter(({ over, winners }) => !over || winners.length > 0);

/**
 * The first of the draws whose chance asks for the most trust.
 * @param {API.Raffle[]} family
 */
export const weakestDraw = (family) =>
  ["house", "room", "beacon"].flatMap((source) => standingDraws(family).filter(({ chance }) => chance === source))[0] ?? family[0];

/**
 * The number in the first raffle of the prize that a redraw gives out.
 * @param {API.Raffle[]} family
 * @param {API.RaffleRedraw} redraw
 * @returns {number}
 */
export function firstPrize(family, { of, prize }) {
  const earlier = family.find(({ id }) => id === of)?.redraw;
  return earlier ? firstPrize(family, earlier) : prize;
}

/**
 * @param {API.Raffle[]} family
 * @param {number[]} numbers One person's entries in the first raffle.
 * @returns {Fate}
 */
export function fateOf(family, numbers) {
  const holdings = holdingsOf(family), isOwn = (/** @type {Win | undefined} */ win) => win && numbers.includes(win.number);
  const won = holdings.filter(({ win }) => isOwn(win));
  const forfeited = holdings.flatMap(({ prize, forfeits }) => forfeits.filter(isOwn).map(({ redraw }) => ({ prize, taken: redraw })));
  const awaited = won.length + forfeited.length === 0 ? family.find(({ over }) => !over) : undefined;
  const state = won.length > 0 ? "won" : forfeited.length > 0 ? "forfeited" : awaited ? "waiting" : family[0].phase === "void" ? "void" : "lost";
  return { state, won, forfeited, awaited };
}
