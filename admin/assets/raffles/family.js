// A raffle and its redraws as staff see them, kept up to date.

import { follow, get } from "/assets/api.js";
import { readFamily, readGame } from "/assets/games/raffle/family.js";
import { keepFresh } from "/assets/live.js";

/** Entries that come closer together than this are shown together. */
const gatherMs = 1000;

/**
 * Reads a raffle's family with its winners' labels, and the view of the first raffle.
 * @param {string} id Of any raffle in the family.
 */
export async function readLabelled(id) {
  const ids = (await readFamily(id)).map((raffle) => raffle.id);
  const [{ view }, ...family] = await Promise.all([readGame(ids[0]), ...ids.map((each) => /** @type {Promise<API.RaffleWinners>} */ (get(`/admin/raffles/${each}`)))]);
  return { family, view };
}

/**
 * Calls a function with the family now, and whenever it may have changed. The stream of the house's lists slows down in a full hall, so each
 * live raffle's own stream is followed too.
 * @param {string} id
 * @param {(family: API.RaffleWinners[], view: API.RaffleView) => unknown} show
 * @returns {Promise<() => Promise<unknown>>} Reads at once.
 */
export async function followFamily(id, show) {
  const followed = new Set();
  let gathering = 0;
  /** @type {() => Promise<unknown>} */
  let readNow = () => Promise.resolve();

  function readSoon() {
    gathering ||= setTimeout(() => {
      gathering = 0;
      readNow();
    }, gatherMs);
  }

  readNow = await keepFresh(async () => {
    const { family, view } = await readLabelled(id);
    await show(family, view);
    for (const raffle of family.filter((each) => !each.over && !followed.has(each.id))) {
      followed.add(raffle.id);
      follow(raffle.id, ({ over }) => (over ? readNow() : readSoon()));
    }
  }, ["raffle"]);
  return readNow;
}
