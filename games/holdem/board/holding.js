// A player's best five cards as poker players read and name them.

/** @typedef {{best?: string[] | null, holds?: string}} Holder A player at a showdown. `holds` is the server's name for the kind of hand. */

const ranks = "23456789TJQKA";
const names = "two three four five six seven eight nine ten jack queen king ace".split(" ");

/** @param {string} code */
const nameOf = (code) => names[ranks.indexOf(code[0])];

/** @param {string} code */
const plural = (code) => `${nameOf(code)}${code[0] === "6" ? "es" : "s"}`;

/**
 * Five cards in the order in which they break a tie: the largest set first, and then from the highest.
 * @param {string[]} five
 */
export function inOrder(five) {
  const alike = (/** @type {string} */ code) => five.filter((other) => other[0] === code[0]).length;
  const sorted = [...five].sort((a, b) => alike(b) - alike(a) || ranks.indexOf(b[0]) - ranks.indexOf(a[0]));
  const aceIsLow = sorted.map((code) => code[0]).join("") === "A5432";
  return aceIsLow ? [...sorted.slice(1), sorted[0]] : sorted;
}

/**
 * A hand by its ranks, as in "two pair, kings and sevens".
 * @param {Holder} holder
 */
export function handName({ best, holds = "" }) {
  if (!best) return "";
  const [first, , , fourth] = inOrder(best);
  return {
    "high card": `${nameOf(first)} high`,
    "a pair": `a pair of ${plural(first)}`,
    "two pair": `two pair, ${plural(first)} and ${plural(fourth)}`,
    "three of a kind": `three ${plural(first)}`,
    "a full house": `a full house, ${plural(first)} over ${plural(fourth)}`,
    "four of a kind": `four ${plural(first)}`,
  }[holds] ?? `${holds}, ${nameOf(first)} high`;
}

/**
 * What won a pot, as in " with a pair of aces, jack kicker". The kicker is the card that beat the best of the hands
 * with the same name. A pot that was won without a showdown gives "".
 * @param {API.HoldemPot} pot
 * @param {(Holder & {seat: number})[]} seats
 */
export function wonWith(pot, seats) {
  const winner = seats.find(({ seat }) => seat === pot.winners?.[0]);
  if (!winner?.best) return "";
  const name = handName(winner), five = inOrder(winner.best);
  const alike = seats.filter((rival) => pot.seats.includes(rival.seat) && handName(rival) === name);
  const kicker = five[Math.max(...alike.map(({ best }) => inOrder(best ?? []).findIndex((code, at) => code[0] !== five[at][0])))];
  return ` with ${name}${kicker ? `, ${nameOf(kicker)} kicker` : ""}`;
}
