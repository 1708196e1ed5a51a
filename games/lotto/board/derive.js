// Draws the balls and the viewer's quick picks again from the seeds, as docs/log-format.md defines them.

import { eachEvent, findEvent } from "/assets/api.js";
import { Chance, drawSeed } from "/assets/fair.js";
import { closingFrames, onSale } from "./closing.js";
import { ballsOf, whiteBalls } from "./view.js";

/** @import { Game } from "/assets/api.js" */
/** @import { Dealt } from "/assets/board.js" */
/** @import { DrawFrame } from "./closing.js" */

/**
 * Each edition's multipliers, as often as their weights. They are written here, and not asked of the server that is being checked.
 * @type {Record<string, number[] | undefined>}
 */
const multipliers = { 2025: [[2, 15], [3, 10], [4, 4], [5, 2], [10, 1]].flatMap(([multiplier, weight]) => Array(weight).fill(multiplier)) };

/**
 * @param {Chance} chance
 * @param {API.LottoView} view
 * @param {string} label What the labels begin with.
 */
async function drawBalls(chance, view, label) {
  const [white, [mega]] = await Promise.all([chance.shuffle(`${label}white`, view.white_pool, whiteBalls), chance.shuffle(`${label}mega`, view.mega_pool, 1)]);
  return { white: white.map((place) => place + 1), mega: mega + 1 };
}

/**
 * The ticket as a quick pick would have made it.
 * @param {Chance} chance
 * @param {API.LottoView} view
 * @param {API.LottoTicketView} ticket
 * @returns {Promise<API.LottoTicketView>}
 */
async function quickPick(chance, view, ticket) {
  const label = `pick/${ticket.number}/`, weighted = multipliers[view.rules];
  const { white, mega } = await drawBalls(chance, view, label);
  const multiplier = weighted ? weighted[(await chance.shuffle(`${label}multiplier`, weighted.length, 1))[0]] : 1;
  return { ...ticket, white: white.sort((a, b) => a - b), mega, multiplier };
}

/**
 * The seed that decides a public draw's balls.
 * @param {Game<API.LottoView>} game
 * @param {string} serverSeed
 */
async function seedOfBalls(game, serverSeed) {
  const drawn = (await closingFrames(game, { raw: true })).find((frame) => frame.move?.type === "draw");
  return drawSeed(drawn, serverSeed, game.view);
}

/**
 * The number of the last ticket that an event sold: 0 before the sales, and Infinity after them.
 * @param {DrawFrame} frame
 */
const soldThrough = (frame) => (onSale(frame) ? frame.facts[0]?.tickets?.at(-1)?.number ?? 0 : Infinity);

/**
 * The numbers of the tickets that were picked by hand. Only the sales from the first of some tickets to the last are read.
 * @param {Game<API.LottoView>} game
 * @param {API.LottoTicketView[]} tickets In order.
 */
async function pickedByHand(game, tickets) {
  /** @type {Set<number | undefined>} */
  const numbers = new Set();
  if (tickets.length === 0) return numbers;
  const [first, last] = [tickets[0].number, tickets[tickets.length - 1].number];
  const firstSale = await findEvent(game.id, game.version, (/** @type {DrawFrame} */ frame) => soldThrough(frame) >= first);
  for await (const frame of /** @type {AsyncGenerator<DrawFrame>} */ (eachEvent(game.id, { from: firstSale?.version }))) {
    if (frame.move?.white) numbers.add(frame.facts[0].tickets?.[0].number);
    if (soldThrough(frame) >= last) break;
  }
  return numbers;
}

/** @param {API.LottoTicketView} ticket */
const numbersOf = (ticket) => `${ticket.white.join(" ")} + ${ticket.mega}`;

/**
 * @param {Chance} chance
 * @param {Game<API.LottoView>} game
 * @returns {Promise<Dealt>}
 */
export async function derive(chance, game) {
  const { view } = game;
  /** @type {Dealt} */
  const dealt = { what: view.tickets.length ? "balls and tickets" : "balls", shown: [], derived: [] };

  const out = ballsOf(view);
  if (out.length > 0) {
    const seed = view.beacon_round || view.room ? await seedOfBalls(game, chance.serverSeed) : chance.serverSeed;
    const again = ballsOf(await drawBalls(new Chance(seed, view.tickets_hash ?? chance.clientSeed), view, ""));
    const name = (/** @type {number} */ number, /** @type {number} */ i) => (i === whiteBalls ? `Mega ${number}` : String(number));
    dealt.shown.push(...out.map(name));
    dealt.derived.push(...again.slice(0, out.length).map(name));
  }

  // A ticket may differ from its quick pick only if the move that bought it named its numbers.
  const picks = await Promise.all(view.tickets.map((ticket) => quickPick(chance, view, ticket)));
  const byHand = await pickedByHand(game, view.tickets.filter((ticket, i) => numbersOf(ticket) !== numbersOf(picks[i])));
  const name = (/** @type {API.LottoTicketView} */ ticket) =>
    [`No. ${ticket.number}:`, !byHand.has(ticket.number) && numbersOf(ticket), ticket.multiplier > 1 && `×${ticket.multiplier}`].filter(Boolean).join(" ");
  view.tickets.forEach((ticket, i) => {
    if (byHand.has(ticket.number) && ticket.multiplier === 1 && picks[i].multiplier === 1) return;
    dealt.shown.push(name(ticket));
    dealt.derived.push(name(picks[i]));
  });
  return dealt;
}
