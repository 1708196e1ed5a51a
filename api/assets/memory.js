// What the browser keeps about each game: what it saw and chose before play, which the server must not be able to change.

/**
 * @typedef {object} SavedSeeds
 * @property {string} commitment
 * @property {string} client_seed
 * @property {string} [player] Who sent it, at a table.
 * @property {boolean} [late] The commitment was seen only after the seed was sent.
 */

const seedsKey = "baize.promises";
const mostGames = 1000;

/**
 * @template Item
 * @param {string} key
 * @returns {Item[]}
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
 * @param {unknown} item
 */
function store(key, item) {
  try {
    localStorage.setItem(key, JSON.stringify([...stored(key), item].slice(-mostGames)));
  } catch {
    // Without storage the game can still be played, and its check says that it proves less.
  }
}

/**
 * @param {string} game
 * @param {SavedSeeds} seeds
 */
export const saveSeeds = (game, seeds) => store(seedsKey, [game, seeds]);

/** @param {string} game */
export const savedSeeds = (game) => new Map(/** @type {[string, SavedSeeds][]} */ (stored(seedsKey))).get(game);

/**
 * A seed that went with a move at a table with sealed decks.
 * @typedef {object} SentSeed
 * @property {string} seed
 * @property {number} version Of its move.
 * @property {number} deal The number of the newest deck that had been seen before it was sent.
 * @property {string} digest Of that deck.
 */

const sentKey = "baize.sent";

/**
 * @param {string} game
 * @param {SentSeed} sent
 */
export const saveSentSeed = (game, sent) => store(sentKey, [game, sent]);

/** @param {string} game */
export const sentSeeds = (game) => /** @type {[string, SentSeed][]} */ (stored(sentKey)).filter(([id]) => id === game).map(([, sent]) => sent);

const returnKey = "baize.return";
const returnWithinMs = 60 * 60_000;

/**
 * Keeps the page to come back to after signing in, which may happen in another tab.
 * @param {string} path
 */
export const returnTo = (path) => store(returnKey, [path, Date.now()]);

/** Returns the page that returnTo kept, and forgets it. */
export function takeReturn() {
  const [path, at] = /** @type {[string, number][]} */ (stored(returnKey)).at(-1) ?? ["", 0];
  if (path) localStorage.removeItem(returnKey);
  return Date.now() - at < returnWithinMs ? path : "";
}
