// Reading a contest, entering it, and practising its deal.

import { get, Problem, send } from "/assets/api.js";
import { el } from "/assets/dom.js";
import { joinOnce } from "../me.js";
import { saveSeeds } from "../memory.js";
import { startGame } from "../games/start-game.js";

/** @import { Game } from "/assets/api.js" */

/**
 * @param {string} id
 * @returns {Promise<API.Contest>}
 */
export const readContest = (id) => get(`/contests/${id}`);

/**
 * The two best lines, and the player's own.
 * @param {API.Contest} contest
 * @returns {Promise<API.StandingList>}
 */
export const readTop = ({ id }) => get(`/contests/${id}/standings`, { limit: 2 });

/** @param {API.Contest} contest */
export const contestLink = ({ id, title }) => el("a", { class: "contest-name", href: `/contests/${id}` }, el("bdi", {}, title));

/**
 * @param {string} kind
 * @param {string} game
 */
const goToTable = (kind, game) => location.assign(`/play/${kind}?game=${game}`);

/**
 * Takes the player to their entry, which is made if they have none.
 * @param {API.Contest} contest
 */
export async function enter({ id, kind, commitment, client_seed }) {
  await joinOnce();
  try {
    const game = /** @type {Game} */ (await send("POST", "/games", { kind, contest: id }));
    saveSeeds(game.id, { commitment, client_seed });
    goToTable(kind, game.id);
  } catch (error) {
    const yours = error instanceof Problem && error.code === "already_entered" && (await readContest(id)).yours;
    if (!yours) throw error;
    goToTable(kind, yours.game);
  }
}

/** @param {API.Contest} contest One that is over. */
export async function practiseDeal({ kind, options, client_seed, server_seed }) {
  await joinOnce();
  goToTable(kind, (await startGame(kind, { options, client_seed, practice: { server_seed } })).id);
}
