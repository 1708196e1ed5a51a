// What became of the stake in a game that was left.

import { getEvents } from "/assets/api.js";
import { money } from "/assets/format.js";

/** @param {{id: string, version: number}} game One with chips, which ended by being left. */
export async function stakeOutcome({ id, version }) {
  const [{ change = 0 }] = await getEvents(id, { from: version });
  return change > 0 ? `What you had at stake was played out, and paid ${money(change)}.` : "Anything still at stake was played out, and paid nothing.";
}
