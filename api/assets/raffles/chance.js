// An entry's chance of winning, in words that never overstate it.

import { weightOf } from "/assets/games/raffle/entries.js";
import { count } from "/assets/format.js";

/** @import { Entry } from "/assets/games/raffle/entries.js" */

/**
 * Rounds down, so that a lower bound stays one and only a certainty is 100%.
 * @param {number} share
 */
function percent(share) {
  const scale = 10 ** (2 - Math.floor(Math.log10(100 * share)));
  return `${Math.min(99.9, Math.floor(100 * share * scale + 1e-9) / scale).toLocaleString("en-US", { maximumSignificantDigits: 3 })}%`;
}

/**
 * @param {Entry[]} entries
 * @param {number} weight That of one person's entries.
 * @param {API.RaffleView} view
 */
export function chanceInWords(entries, weight, { prizes: { length: prizes }, prizes_each: each }) {
  const total = weightOf(entries), people = new Set(entries.map(({ who }) => who)).size;
  if (weight === total) return "Certain, as yours is the only entry.";
  const first = `${count(weight)} in ${count(total)} (${percent(weight / total)})`;
  if (prizes === 1) return `${first}.`;
  if (each !== "any" && people <= prizes) return `${first} for the first prize. Everyone wins one, as there are enough prizes.`;
  // Each winner leaves the draw, which raises the others' chances by an amount that depends on the winner's weight.
  const isEven = each !== "any" && people === entries.length && entries.every((entry) => entry.weight === weight);
  const any = isEven ? percent(prizes / people) : `at least ${percent(1 - (1 - weight / total) ** prizes)}`;
  return `${first} for the first prize, and ${any} for one of the ${prizes}. ${each === "any" ? "Each ticket can win." : "Nobody wins twice."}`;
}
