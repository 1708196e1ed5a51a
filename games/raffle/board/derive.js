// Draws the winners again from the sealed list and the seed, as docs/games/raffle.md defines them.

import { getEvents } from "/assets/api.js";
import { beaconSeed, Chance } from "/assets/fair.js";
import { readEntries, weightOf } from "./entries.js";

/** @import { Game } from "/assets/api.js" */
/** @import { Dealt } from "/assets/board.js" */

/**
 * @param {Chance} opening
 * @param {Game<API.RaffleView>} game
 * @returns {Promise<Dealt>}
 */
export async function derive(opening, { id, version, view }) {
  /** @type {Dealt} */
  const dealt = { what: "winning entries", shown: view.winners.map(({ entry }) => String(entry)), derived: [] };
  if (view.phase !== "drawn") return dealt;
  const { entries, hash } = await readEntries(id);
  if (hash !== view.entries_hash) return { what: "hashes of the list", shown: [view.entries_hash ?? ""], derived: [hash] };

  const [drawn] = view.beacon_round ? await getEvents(id, { from: version, to: version, raw: true }) : [];
  const chance = new Chance(view.beacon_round ? await beaconSeed(drawn) : opening.serverSeed, hash);
  for (let prize = 1, left = weightOf(entries); prize <= view.prizes.length && left > 0; prize++) {
    let count = await chance.below(`winner/${prize}`, left);
    const at = entries.findIndex(({ weight }) => (count -= weight) < 0);
    left -= entries[at].weight;
    entries[at].weight = 0;
    dealt.derived.push(String(at + 1));
  }
  return dealt;
}
