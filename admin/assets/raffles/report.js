// The raffles on a committee's page.

import { get } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { entryCount } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { dayOf, heldIn, quoted, section, sentences } from "../reports/sections.js";

/** @import { Period } from "../reports/period.js" */

/** @param {API.Raffle} raffle */
async function tellRaffle({ id, title, closes_at: closesAt, entries, redraw, void: voided }) {
  const which = [redraw ? "A redraw in " : "", quoted(title)];
  if (voided) return [...which, ` was voided by ${staffName(voided.by) || "the house"} on ${dayOf(voided.at)}: `, quoted(voided.reason), "."];
  const { winners } = /** @type {API.RaffleWinners} */ (await get(`/admin/raffles/${id}`));
  return [...which, ` closed on ${dayOf(closesAt)} with ${entryCount(entries)}.`,
    ...winners.map(({ text, label, entry, ticket, redrawn_in: redrawnIn }) => [" ", `${ticket === undefined ? "Entry" : "Ticket"} ${entry}`, label && [" (", el("bdi", {}, label), ")"],
      redrawnIn ? [" was drawn for ", quoted(text), ", which was then redrawn."] : [" won ", quoted(text), "."]].flat())];
}

/** @param {Period} period */
export async function rafflesSection(period) {
  if (!catalog.some(({ kind }) => kind === "raffle")) return null;
  return section("Raffles", await sentences(/** @type {API.Raffle[]} */ (await heldIn("/raffles", period)), tellRaffle));
}
