// Draws the winners again from the sealed list and the seed, as docs/games/raffle.md defines them.

import { getEvents } from "/assets/api.js";
import { Chance, drawSeed } from "/assets/fair.js";
import { readEntries, weightOf, withoutWinner } from "./entries.js";
import { readFamily, standingDraws } from "./family.js";

/** @import { Game } from "/assets/api.js" */
/** @import { Dealt } from "/assets/board.js" */

/**
 * @param {Chance} opening
 * @param {Game<API.RaffleView>} game
 * @returns {Promise<Dealt>}
 */
export async function derive(opening, { id, version, view }) {
  /** @type {Dealt} */
  const dealt = { what: `winning ${view.by_ticket ? "tickets" : "entries"} of this draw`, shown: view.winners.map(({ entry }) => String(entry)), derived: [] };
  if (view.phase !== "drawn") return dealt;
  const { entries, hash } = await readEntries(id);
  if (hash !== view.entries_hash) return { what: "hashes of the list", shown: [view.entries_hash ?? ""], derived: [hash] };

  if (standingDraws(await readFamily(id)).some(({ redraw }) => redraw?.of === id)) dealt.what += ", before any redraw";
  const [drawn] = await getEvents(id, { from: version, to: version, raw: true });
  const chance = new Chance(await drawSeed(drawn, opening.serverSeed, view), hash);
  for (let prize = 1, left = entries; prize <= view.prizes.length && left.length > 0; prize++) {
    let count = await chance.below(`winner/${prize}`, weightOf(left));
    const { number } = left[left.findIndex(({ weight }) => (count -= weight) < 0)];
    left = withoutWinner(left, number, view.prizes_each);
    dealt.derived.push(String(number));
  }
  return dealt;
}
