// What the browser keeps about each game: what it saw and chose before play, which the server must not be able to
// change, and whether it has told the player how the game ended.

/** @typedef {{commitment: string, client_seed: string}} Promised */

const [promises, told] = ["baize.promises", "baize.told"];
const mostGames = 1000;

/**
 * @template Entry
 * @param {string} key
 * @returns {Entry[]}
 */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {unknown} entry
 */
function store(key, entry) {
  try {
    localStorage.setItem(key, JSON.stringify([...stored(key), entry].slice(-mostGames)));
  } catch {
    // Without storage the game can still be played, and its check says that it proves less.
  }
}

/**
 * @param {string} game
 * @param {Promised} promised
 */
export const remember = (game, promised) => store(promises, [game, promised]);

/** @param {string} game */
export const recall = (game) => new Map(/** @type {[string, Promised][]} */ (stored(promises))).get(game);

/** @param {string} game */
export const markTold = (game) => store(told, game);

/** @param {string} game */
export const wasTold = (game) => stored(told).includes(game);
