// Starting a game on the player's commitment.

import { Problem, randomHex, send } from "/assets/api.js";
import { playerOrNewGuest } from "../me.js";
import { saveSeeds } from "../memory.js";

/** @import { Game } from "/assets/api.js" */
/** @import { GameRequest } from "./sitting.js" */

/**
 * Sends a new client seed with the commitment already seen, and a newer one if that is refused.
 * @param {string} kind
 * @param {GameRequest} request
 * @returns {Promise<Game>}
 */
export async function startGame(kind, request) {
  for (let tries = 1; ; tries++) {
    const seeds = { commitment: request.practice ? undefined : (await playerOrNewGuest()).commitment, client_seed: request.client_seed ?? randomHex() };
    try {
      const game = /** @type {Game} */ (await send("POST", "/games", { kind, ...request, ...seeds }));
      if (seeds.commitment) saveSeeds(game.id, { commitment: seeds.commitment, client_seed: seeds.client_seed, player: game.viewer });
      return game;
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "commitment_mismatch" || tries === 3) throw error;
    }
  }
}
