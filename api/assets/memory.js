// What the browser keeps about each game: what it saw and chose before play, which the server must not be able to
// change, and whether it has told the player how the game ended.

/**
 * @typedef {object} Promised
 * @property {string} commitment
 * @property {string} client_seed
 * @property {string} [player] Who sent it, at a table.
 * @property {boolean} [late] The commitment was seen only after the seed was sent.
 */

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

/**
 * An outcome can change, as by a redraw, and each is told once.
 * @param {string} game
 * @param {string} outcome
 * @returns {boolean} Whether it was new.
 */
export function markOutcomeTold(game, outcome) {
  const isNew = !wasTold(`${game} ${outcome}`);
  if (isNew) markTold(`${game} ${outcome}`);
  return isNew;
}

const awaitedTable = "baize.return";
const returnWithinMs = 60 * 60_000;

/**
 * Keeps the page to come back to after signing in, which may happen in another tab.
 * @param {string} path
 */
export const returnTo = (path) => store(awaitedTable, [path, Date.now()]);

/** Gives that page, once. */
export function takeReturn() {
  const [path, at] = /** @type {[string, number][]} */ (stored(awaitedTable)).at(-1) ?? ["", 0];
  if (path) localStorage.removeItem(awaitedTable);
  return Date.now() - at < returnWithinMs ? path : "";
}
