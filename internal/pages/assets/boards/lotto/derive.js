// Draws the balls and the viewer's quick picks again from the seeds, as docs/log-format.md defines them.

import { get } from "../../api.js";
import { Chance, hashOfHex } from "../../fair.js";
import { closingFrames } from "./closing.js";
import { ballsOf, whiteBalls } from "./view.js";

/** @import { Frame, Game, List } from "../../api.js" */
/** @import { Dealt } from "../../board.js" */
/** @import { Fact, Ticket, View } from "./view.js" */

/**
 * Each edition's multipliers, as often as their weights. They are written here, and not asked of the server that is being checked.
 * @type {Record<string, number[] | undefined>}
 */
const multipliers = { 2025: [[2, 15], [3, 10], [4, 4], [5, 2], [10, 1]].flatMap(([multiplier, weight]) => Array(weight).fill(multiplier)) };

/**
 * @param {Chance} chance
 * @param {View} view
 * @param {string} label What the labels begin with.
 */
async function drawBalls(chance, view, label) {
  const [white, [mega]] = await Promise.all([chance.shuffle(`${label}white`, view.white_pool, whiteBalls), chance.shuffle(`${label}mega`, view.mega_pool, 1)]);
  return { white: white.map((place) => place + 1), mega: mega + 1 };
}

/**
 * The ticket as a quick pick would have made it.
 * @param {Chance} chance
 * @param {View} view
 * @param {Ticket} ticket
 * @returns {Promise<Ticket>}
 */
async function quickPick(chance, view, ticket) {
  const label = `pick/${ticket.number}/`, weighted = multipliers[view.rules];
  const { white, mega } = await drawBalls(chance, view, label);
  const multiplier = weighted ? weighted[(await chance.shuffle(`${label}multiplier`, weighted.length, 1))[0]] : 1;
  return { ...ticket, white: white.sort((a, b) => a - b), mega, multiplier };
}

/**
 * What took the server seed's place for the balls. Only the raw event has the beacon's signature.
 * @param {Game<View>} game
 */
async function beaconRandomness(game) {
  const drawn = (await closingFrames(game, { raw: true })).find((frame) => frame.move?.type === "draw");
  return hashOfHex(JSON.parse(drawn?.line ?? "{}").beacon?.signature ?? "");
}

/**
 * The numbers of the tickets that were picked by hand, at least as far as one of them.
 * @param {Game<View>} game
 * @param {Frame<View, Fact>[]} frames The first of the game's frames, or all of them.
 * @param {number} through
 */
async function pickedByHand(game, frames, through) {
  const numbers = new Set();
  for (let page = frames; page.length > 0;) {
    for (const frame of page) if (frame.move?.white) numbers.add(frame.facts[0].tickets?.[0].number);
    const last = page[page.length - 1];
    if (last.view.tickets_sold >= through) break;
    page = /** @type {List<Frame<View, Fact>>} */ (await get(`/games/${game.id}/replay`, { from: last.version + 1, limit: 1000 })).items;
  }
  return numbers;
}

/** @param {Ticket} ticket */
const numbersOf = (ticket) => `${ticket.white.join(" ")} + ${ticket.mega}`;

/**
 * @param {Chance} chance
 * @param {Game<View>} game
 * @param {Frame<View, Fact>[]} frames
 * @returns {Promise<Dealt>}
 */
export async function derive(chance, game, frames) {
  const { view } = game;
  /** @type {Dealt} */
  const dealt = { what: view.tickets.length ? "balls and tickets" : "balls", shown: [], derived: [] };

  const out = ballsOf(view);
  if (out.length > 0) {
    const seed = view.beacon_round ? await beaconRandomness(game) : chance.serverSeed;
    const again = ballsOf(await drawBalls(new Chance(seed, view.tickets_hash ?? chance.clientSeed), view, ""));
    const name = (/** @type {number} */ number, /** @type {number} */ i) => (i === whiteBalls ? `Mega ${number}` : String(number));
    dealt.shown.push(...out.map(name));
    dealt.derived.push(...again.slice(0, out.length).map(name));
  }

  // A ticket that differs from its quick pick is excused only by a move that named its numbers.
  const picks = await Promise.all(view.tickets.map((ticket) => quickPick(chance, view, ticket)));
  const lastToDiffer = view.tickets.findLast((ticket, i) => numbersOf(ticket) !== numbersOf(picks[i]));
  const byHand = await pickedByHand(game, frames, lastToDiffer?.number ?? 0);
  const name = (/** @type {Ticket} */ ticket) =>
    [`No. ${ticket.number}:`, !byHand.has(ticket.number) && numbersOf(ticket), ticket.multiplier > 1 && `×${ticket.multiplier}`].filter(Boolean).join(" ");
  view.tickets.forEach((ticket, i) => {
    if (byHand.has(ticket.number) && ticket.multiplier === 1 && picks[i].multiplier === 1) return;
    dealt.shown.push(name(ticket));
    dealt.derived.push(name(picks[i]));
  });
  return dealt;
}
