// The house's draws that have not ended.

import { getAll } from "/assets/api.js";

/** Returns the live draws, in the order in which they close. */
export async function liveDraws() {
  // A draw that is sealed between the two requests is in both answers, where the other order would miss it.
  const open = /** @type {API.Draw[]} */ (await getAll("/draws", { state: "open" }));
  const closed = /** @type {API.Draw[]} */ (await getAll("/draws", { state: "closed" }));
  return [...open.filter((draw) => !closed.some(({ id }) => id === draw.id)), ...closed].reverse();
}
