// What the browser saw and chose before each game, kept here so that the server cannot change it.

/** @typedef {{commitment: string, client_seed: string}} Promised */

const key = "baize.promises";
const mostGames = 1000;

/** @returns {[string, Promised][]} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * @param {string} game
 * @param {Promised} promised
 */
export function remember(game, promised) {
  try {
    localStorage.setItem(key, JSON.stringify([...stored(), [game, promised]].slice(-mostGames)));
  } catch {
    // Without storage the game can still be played, and its check says that it proves less.
  }
}

/** @param {string} game */
export const recall = (game) => new Map(stored()).get(game);
