// What only a public draw has: its clock, its seal, everyone's prizes, and a draw to go on to.

import { get, prefix } from "/assets/api.js";
import { countdown } from "/assets/countdown.js";
import { dataTable, el, sleep } from "/assets/dom.js";
import { count, drawTime, money, roundMoney, several, when } from "/assets/format.js";
import { tierName, timesOf } from "./words.js";

/** @import { List } from "/assets/api.js" */

/**
 * @param {API.LottoView} view
 * @param {string} at The time of the last event.
 * @param {boolean} live False in a replay, which shows times instead of countdowns.
 */
export function clockLine(view, at, live) {
  if (!view.closes_at) return [];
  const until = (/** @type {string} */ what, /** @type {string} */ time) => (live ? [`${what} in `, countdown(time, view.phase === "sealed")] : [`${what} ${when(time)}`]);
  const sold = ` · ${several(view.tickets_sold, "ticket")} sold`;
  if (view.phase === "selling") return [...until("Closes", view.closes_at), sold];
  if (view.phase === "sealed" && view.beacon_at) return [...until("Balls", view.beacon_at), sold];
  return [drawTime(timesOf({ view, at })), sold];
}

/**
 * @param {string} name
 * @param {API.LottoPublic} [draw]
 */
export const optionRows = (name, draw) => (name === "public" && draw ? [
  ["Sales close", when(draw.closes_at)], ["Jackpot", money(draw.jackpot)], ["Beacon round", draw.beacon_round],
  ["On the schedule", draw.previous ? el("a", { href: `/admin/games/${draw.previous}` }, "After this draw") : draw.scheduled && "The first draw"],
] : undefined);

/**
 * A draw's stage, in the terms that the assurance panel takes.
 * @param {{view: API.LottoView}} scene
 */
export function stageOf({ view }) {
  if (view.void || view.phase === "refunding") return "void";
  return view.phase === "selling" ? "open" : view.phase === "sealed" ? "sealed" : "over";
}

/** @param {NonNullable<API.LottoView["winners"]>} winners */
export const winnersTable = (winners) => dataTable([
  ["Match", tierName],
  ["Tickets", (tier) => el(tier.tickets ? "strong" : "span", { class: tier.tickets ? "good" : "muted" }, count(tier.tickets)), "number"],
  ["Prize", (tier) => roundMoney(tier.prize), "number"],
], winners);

/**
 * @param {string} id
 * @param {API.LottoView} view
 */
export const record = (id, view) => [
  view.winners && el("section", { class: "lotto-plaque" }, el("h2", {}, "Winners"), winnersTable(view.winners),
    view.tickets.some((ticket) => ticket.multiplier > 1) && el("p", { class: "muted" }, "Prizes are shown before each ticket's multiplier.")),
  view.tickets_hash && !view.void && el("section", { class: "lotto-plaque" }, el("h2", {}, "The seal"),
    el("p", { class: "muted" }, "This hash of ", el("a", { href: `${prefix}/draws/${id}/tickets`, "data-key": "sealed-list" }, "every ticket sold"),
      ` was logged before any ball. The balls depend on it, and on ${view.beacon_round ? `round ${count(view.beacon_round)} of the drand beacon` : `the seed that the house committed to${view.room ? ", with dice rolled in the room" : ""}`}.`),
    el("code", {}, view.tickets_hash)),
];

/**
 * Finds the draw to go on to: the first to close, under the same rules if there is one. A scheduled
 * draw opens just after the last has ended, so it may take a second look.
 * @param {API.LottoView} view
 */
export async function nextDraw(view) {
  for (const pause of [0, 1000, 3000, 10_000]) {
    await sleep(pause);
    const { items } = /** @type {List<API.Draw>} */ (await get("/draws", { open: true }));
    const next = items.findLast((draw) => draw.rules === view.rules) ?? items.at(-1);
    if (next) return next;
  }
  return undefined;
}
