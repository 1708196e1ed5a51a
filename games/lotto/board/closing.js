// The end of a public draw's log, read without its sales, of which there may be a million.

import { getEvents } from "/assets/api.js";

/** @import { Game, GameEvent } from "/assets/api.js" */
/** @typedef {GameEvent<API.LottoFact>} DrawFrame */

/**
 * Whether tickets could still be bought after an event. Nothing comes between a draw's sales.
 * @param {DrawFrame} frame
 */
export const onSale = (frame) => frame.type === "started" || frame.move?.type === "buy";

/**
 * A draw's frames from the last one in which it was on sale. They are read backwards, in growing pieces.
 * @param {Game<API.LottoView>} game
 * @param {{raw?: boolean}} [wanted]
 */
export async function closingFrames(game, wanted = {}) {
  /** @type {DrawFrame[]} */
  const frames = [];
  for (let end = game.version + 1, size = 4; end > 1 && !frames.some(onSale); size = Math.min(4 * size, 256)) {
    const from = Math.max(1, end - size);
    frames.unshift(.../** @type {DrawFrame[]} */ (await getEvents(game.id, { ...wanted, from, to: end - 1 })));
    end = from;
  }
  return frames.slice(frames.findLastIndex(onSale));
}
