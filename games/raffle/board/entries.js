// A raffle's sealed list, read and hashed in the browser.

import { getText } from "/assets/api.js";
import { hashOfText } from "/assets/fair.js";

/** @typedef {Required<API.RaffleEntry>} Entry */

/**
 * Returns the server's list and its hash. The caller must compare the hash with the seal.
 * @param {string} id
 */
export async function readEntries(id) {
  const text = await getText(`/raffles/${id}/entries`);
  const entries = text.split("\n").slice(0, -1).map((line) => {
    const [number, who, weight] = line.split(" ");
    return { number: Number(number), who, weight: Number(weight) };
  });
  return { entries, hash: await hashOfText(text) };
}

/** @param {Entry[]} entries */
export const hashOfEntries = (entries) => hashOfText(entries.map(({ number, who, weight }) => `${number} ${who} ${weight}\n`).join(""));

/** @param {Entry[]} entries */
export const weightOf = (entries) => entries.reduce((sum, { weight }) => sum + weight, 0);

/**
 * What is left of a list once an entry has won.
 * @param {Entry[]} entries
 * @param {number} number
 * @param {API.RaffleView["prizes_each"]} prizesEach The oldest raffles have none, and take out that line alone.
 */
export function withoutWinner(entries, number, prizesEach) {
  const winner = entries.find((entry) => entry.number === number);
  if (prizesEach === "one") return entries.filter(({ who }) => who !== winner?.who);
  return entries.map((entry) => (entry === winner ? { ...entry, weight: prizesEach ? entry.weight - 1 : 0 } : entry)).filter(({ weight }) => weight > 0);
}
