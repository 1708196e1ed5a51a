// Starting a game on the player's commitment.

import { Problem, randomHex, send } from "/assets/api.js";
import { me } from "../me.js";
import { remember } from "../memory.js";

/** @import { Game } from "/assets/api.js" */
/** @import { Wish } from "./sitting.js" */

/**
 * Sends a new client seed with the commitment already seen, and a newer one if that is refused.
 * @param {string} kind
 * @param {Wish} wish
 * @returns {Promise<Game>}
 */
export async function startGame(kind, wish) {
  for (let tries = 1; ; tries++) {
    const promise = { commitment: wish.practice ? undefined : (await me()).commitment, client_seed: wish.client_seed ?? randomHex() };
    try {
      const game = /** @type {Game} */ (await send("POST", "/games", { kind, ...wish, ...promise }));
      if (promise.commitment) remember(game.id, { commitment: promise.commitment, client_seed: promise.client_seed, player: game.viewer });
      return game;
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "commitment_mismatch" || tries === 3) throw error;
    }
  }
}
