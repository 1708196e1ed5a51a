// What became of the stake in a game that was left.

import { get } from "/assets/api.js";
import { money } from "/assets/format.js";

/** @import { Frame, List } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */

/**
 * @param {{id: string, version: number}} game One with chips, which ended by being left.
 * @param {BoardModule} board
 */
export async function stakeOutcome({ id, version }, { hasStake }) {
  const frames = [version - 1, version].map((from) => /** @type {Promise<List<Frame<never>>>} */ (get(`/games/${id}/replay`, { from, limit: 1 })));
  const [{ view }, { change = 0 }] = (await Promise.all(frames)).map(({ items }) => items[0]);
  if (change > 0) return `What you had at stake was played out, and paid ${money(change)}.`;
  if (!hasStake) return "Leaving it paid nothing.";
  return hasStake(view) ? "What you had at stake was played out, and paid nothing." : "You had nothing at stake.";
}
