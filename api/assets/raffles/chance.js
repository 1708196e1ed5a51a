// An entry's chance of winning, in words that never overstate it.

import { weightOf } from "/assets/games/raffle/entries.js";
import { count } from "/assets/format.js";

/**
 * Rounds down, so that a lower bound stays one and only a certainty is 100%.
 * @param {number} share
 */
function percent(share) {
  const scale = 10 ** (2 - Math.floor(Math.log10(100 * share)));
  return `${Math.min(99.9, Math.floor(100 * share * scale + 1e-9) / scale).toLocaleString("en-US", { maximumSignificantDigits: 3 })}%`;
}

/**
 * @param {API.RaffleEntry[]} entries
 * @param {number} weight One entry's.
 * @param {number} prizes
 */
export function chanceInWords(entries, weight, prizes) {
  const total = weightOf(entries);
  if (entries.length === 1) return "Certain, as yours is the only entry.";
  const first = `${count(weight)} in ${count(total)} (${percent(weight / total)})`;
  if (prizes === 1) return `${first}.`;
  if (entries.length <= prizes) return `${first} for the first prize. Every entry wins one, as there are enough prizes.`;
  // Each winner leaves the draw, which raises the others' chances by an amount that depends on the winner's weight.
  const any = entries.every((entry) => entry.weight === weight) ? percent(prizes / entries.length) : `at least ${percent(1 - (1 - weight / total) ** prizes)}`;
  return `${first} for the first prize, and ${any} for one of the ${prizes}. No entry wins twice.`;
}
