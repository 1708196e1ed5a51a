// The raffles on a committee's page.

import { get } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { entryCount, several } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { dayOf, heldIn, quoted, section, sentences } from "../reports/sections.js";

/** @import { Period } from "../reports/period.js" */

/** The winners that the page has room for, among all its raffles. */
const winnersOnPage = 12;

/**
 * @param {API.Raffle} raffle
 * @param {number} mostWinnersTold
 */
async function tellRaffle({ id, title, closes_at: closesAt, entries, redraw, void: voided }, mostWinnersTold) {
  const which = [redraw ? "A redraw in " : "", quoted(title)];
  if (voided) return [...which, ` was cancelled by ${staffName(voided.by) || "the house"} on ${dayOf(voided.at)}: `, quoted(voided.reason), "."];
  const { winners } = /** @type {API.RaffleWinners} */ (await get(`/admin/raffles/${id}`));
  return [...which, ` closed on ${dayOf(closesAt)} with ${entryCount(entries)}.`,
    ...winners.slice(0, mostWinnersTold).map(({ text, label, entry, ticket, redrawn_in: redrawnIn }) => [
      " ", label ? el("bdi", {}, label) : `${ticket === undefined ? "Entry" : "Ticket"} ${entry}`,
      redrawnIn ? [" was drawn for ", quoted(text), ", which was then redrawn."] : [" won ", quoted(text), "."]].flat()),
    winners.length > mostWinnersTold && ` Its certificate has ${several(winners.length - mostWinnersTold, "more prize")}.`];
}

/** @param {Period} period */
export async function rafflesSection(period) {
  if (!catalog.some(({ kind }) => kind === "raffle")) return null;
  const held = /** @type {API.Raffle[]} */ (await heldIn("/raffles", period));
  return section("Raffles", await sentences(held, (raffle) => tellRaffle(raffle, Math.max(1, Math.floor(winnersOnPage / held.length)))));
}

/** @param {API.Act[]} acts */
export const rafflesOpened = (acts) => `Opened ${several(acts.length, "raffle or draw", "raffles or draws")}`;

/** @param {API.Act[]} acts */
export const entrantsErased = (acts) => `Erased the names in ${several(acts.length, "raffle")}`;
