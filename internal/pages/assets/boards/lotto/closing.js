// The end of a public draw's log, read without its sales, of which there may be a million.

import { get } from "../../api.js";

/** @import { Frame, Game, List } from "../../api.js" */
/** @import { Fact, View } from "./view.js" */
/** @typedef {Frame<View, Fact> & {line?: string}} DrawFrame */

/**
 * A draw's frames from the last one in which it was on sale. They are read backwards, in growing pieces.
 * @param {Game<View>} game
 * @param {{raw?: boolean}} [wanted]
 */
export async function closingFrames(game, wanted = {}) {
  /** @type {DrawFrame[]} */
  const frames = [];
  const onSale = (/** @type {DrawFrame} */ frame) => frame.view.phase === "selling";
  for (let end = game.version + 1, size = 4; end > 1 && !frames.some(onSale); size = Math.min(4 * size, 256)) {
    const from = Math.max(1, end - size);
    frames.unshift(.../** @type {List<DrawFrame>} */ (await get(`/games/${game.id}/replay`, { ...wanted, from, limit: end - from })).items);
    end = from;
  }
  return frames.slice(frames.findLastIndex(onSale));
}
