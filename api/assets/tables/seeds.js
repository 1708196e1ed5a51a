// Whether the seed that this browser sent as it sat down is in a table's shuffle.

import { hashOfText } from "/assets/fair.js";

/** @import { GameEvent } from "/assets/api.js" */
/** @import { Finding } from "../games/check.js" */
/** @import { SavedSeeds } from "../memory.js" */

/**
 * A fact with a seed and a player is a sitting. One with a seed and no player is the table's shuffle.
 * @param {GameEvent<{player?: string, client_seed?: string}>[]} events
 * @param {SavedSeeds} saved
 * @returns {Promise<Finding>}
 */
export async function checkOwnSeed(events, { player, client_seed }) {
  const facts = events.flatMap((event) => event.facts).filter((fact) => fact.client_seed);
  const own = facts.findIndex((fact) => fact.player === player && fact.client_seed === client_seed);
  if (own < 0) return { ok: false, text: `This browser sent the seed ${client_seed} as you sat down, and the table does not have it.` };
  const shuffle = facts.findIndex((fact) => !fact.player);
  if (shuffle < 0) return { text: "The table has the seed that this browser sent, and ended with no shuffle made from it." };
  if (shuffle < own) return { text: "The table has the seed that this browser sent, but you sat down after the shuffle, so it had no part in that." };
  const seeds = facts.slice(0, shuffle).map((fact) => `${fact.client_seed}\n`).join("");
  if (facts[shuffle].client_seed !== await hashOfText(seeds)) {
    return { ok: false, text: `The shuffle used the client seed ${facts[shuffle].client_seed}, which is not the one that the players' seeds give.` };
  }
  return { ok: true, text: "The seed that this browser picked is in the table's shuffle, so neither the house nor the other players could choose it." };
}
