// A raffle with its redraws, and what becomes of one entry in them.

import { get, getAll } from "/assets/api.js";

/**
 * @typedef {object} Fate
 * @property {"waiting" | "won" | "forfeited" | "lost" | "void"} state A forfeited prize was won, and then put into a redraw.
 * @property {API.Raffle} raffle Where that happened, or is awaited.
 * @property {number} [prize] Its number in the raffle from which the entry was followed.
 * @property {API.Raffle} [redraw] The one that took a forfeited prize.
 */

/**
 * Every raffle with this one's title, itself too, the oldest first.
 * @param {string} id
 */
export const readRelated = async (id) => /** @type {API.Raffle[]} */ (await getAll("/raffles", { related: id })).reverse();

/** @param {API.Raffle} raffle */
export const firstOf = ({ id, redraw }) => redraw?.first ?? id;

/**
 * Returns a raffle's line: the raffle itself, and then every later redraw that has the same first raffle.
 * @param {string} id
 * @param {API.Raffle[]} related
 */
export function lineFrom(id, related) {
  const onwards = related.slice(related.findIndex((raffle) => raffle.id === id));
  return onwards.filter((raffle) => firstOf(raffle) === firstOf(onwards[0]));
}

/**
 * The first raffle and all its redraws, from the id of any of them.
 * @param {string} id
 */
export async function readFamily(id) {
  const raffle = /** @type {API.Raffle} */ (await get(`/raffles/${id}`));
  return raffle.redraw || raffle.redraws ? lineFrom(firstOf(raffle), await readRelated(id)) : [raffle];
}

/**
 * An entry's number in the first raffle, by which its entrant knows it. A redraw's own list counts from 1 again.
 * @param {API.Raffle[]} family
 * @param {string} id The raffle in whose list it has this number.
 * @param {number} entry
 */
export function firstNumber(family, id, entry) {
  for (const { winners } of family.slice(0, family.findIndex((raffle) => raffle.id === id)).reverse()) {
    for (const gone of winners.map((winner) => winner.entry).sort((a, b) => a - b)) if (gone <= entry) entry++;
  }
  return entry;
}

/**
 * The redraw that took a prize from its winner. A void one took nothing.
 * @param {API.Raffle[]} line
 * @param {string} id
 * @param {number} prize
 */
const redrawOf = (line, id, prize) => line.find(({ redraw, phase }) => redraw?.of === id && redraw.prize === prize && phase !== "void");

/**
 * Follows a prize through its redraws.
 * @param {API.Raffle[]} family
 * @param {string} id
 * @param {number} prize
 * @param {number} entry The number of the entry that won the prize in that raffle.
 * @returns {{holder?: number, forfeits: {from: number, redraw: API.Raffle}[]}} Entries are numbered as in the first raffle. Nobody holds the prize while a redraw is awaited.
 */
export function historyOf(family, id, prize, entry) {
  const from = firstNumber(family, id, entry), redraw = redrawOf(family, id, prize);
  if (!redraw) return { holder: from, forfeits: [] };
  const later = redraw.winners[0] && historyOf(family, redraw.id, 1, redraw.winners[0].entry);
  return { holder: later?.holder, forfeits: [{ from, redraw }, ...later?.forfeits ?? []] };
}

/**
 * A prize's number in the line's first raffle, however often it was redrawn.
 * @param {API.Raffle[]} line
 * @param {API.Raffle | undefined} raffle
 * @param {number} prize
 * @returns {number | undefined}
 */
export function prizeAtStart(line, raffle, prize) {
  if (raffle === line[0]) return prize;
  const redraw = raffle?.redraw;
  return redraw && prizeAtStart(line, line.find(({ id }) => id === redraw.of), redraw.prize);
}

/**
 * Follows an entry of a line's first raffle. A redraw's list is the last one without its winners, so the entry moves up it.
 * @param {API.Raffle[]} line
 * @param {number} entry
 * @returns {Fate}
 */
export function fateOf(line, entry) {
  /** @type {Fate} */
  let fate = { state: "void", raffle: line[0] };
  if (line[0].phase === "void") return fate;
  for (const raffle of line.filter(({ phase }) => phase !== "void")) {
    if (raffle.phase !== "drawn") return { state: "waiting", raffle, prize: raffle === line[0] ? undefined : prizeAtStart(line, raffle, 1) };
    const won = raffle.winners.find((winner) => winner.entry === entry);
    if (won) {
      const redraw = redrawOf(line, raffle.id, won.prize);
      return { state: redraw ? "forfeited" : "won", raffle, prize: prizeAtStart(line, raffle, won.prize), redraw };
    }
    fate = { state: "lost", raffle };
    entry -= raffle.winners.filter((winner) => winner.entry < entry).length;
  }
  return fate;
}
