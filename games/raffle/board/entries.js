// A raffle's sealed list, read and hashed in the browser.

import { getText } from "/assets/api.js";
import { hashOfText } from "/assets/fair.js";

/**
 * Returns the server's list and its hash. The caller must compare the hash with the seal.
 * @param {string} id
 */
export async function readEntries(id) {
  const text = await getText(`/raffles/${id}/entries`);
  const entries = text.split("\n").slice(0, -1).map((line) => {
    const [, who, weight] = line.split(" ");
    return { who, weight: Number(weight) };
  });
  return { entries, hash: await hashOfText(text) };
}

/** @param {API.RaffleEntry[]} entries */
export const hashOfEntries = (entries) => hashOfText(entries.map(({ who, weight }, i) => `${i + 1} ${who} ${weight}\n`).join(""));

/** @param {API.RaffleEntry[]} entries */
export const weightOf = (entries) => entries.reduce((sum, { weight }) => sum + weight, 0);
