// The browser's own derivation of a shared shoe. It trusts the server for neither the shoe's seed nor the order of a deal.

import { hashOfText } from "/assets/fair.js";
import { dealtFrom } from "./dealt.js";
import { tables } from "./rules.js";

/** @import { Game, GameEvent } from "/assets/api.js" */
/** @import { Chance } from "/assets/fair.js" */

/** @param {API.BlackjackTableFact[]} facts */
function shoeSeed(facts) {
  const before = facts.slice(0, Math.max(facts.findIndex(({ type }) => type === "shoe_shuffled"), 0));
  const lines = before.filter((fact) => fact.type === "sat" && fact.client_seed).map((fact) => `${fact.client_seed}\n`);
  return hashOfText(lines.join(""));
}

/**
 * Puts each round's first cards in the order of the rules: twice round the seats, with the dealer last.
 * A card that went to the wrong seat is then compared with the one that the seat should have had.
 * @param {API.BlackjackTableFact[]} facts
 */
function inDealingOrder(facts) {
  const ordered = [...facts];
  const dealer = 8;
  let start = 0;
  facts.forEach(({ type }, at) => {
    if (type === "round_dealt") start = at;
    if (type !== "hole_dealt") return;
    const deal = facts.slice(start, at).filter((fact) => fact.type === "card_shown");
    const rank = (/** @type {API.BlackjackTableFact} */ fact) => (deal.find(({ seat }) => seat === fact.seat) === fact ? 0 : dealer) + (fact.seat ?? dealer);
    const others = facts.slice(start, at).filter((fact) => !deal.includes(fact));
    ordered.splice(start, at - start, ...others, ...[...deal].sort((a, b) => rank(a) - rank(b)));
  });
  return ordered;
}

/**
 * @param {Chance} chance
 * @param {Game} _game
 * @param {GameEvent<API.BlackjackTableFact>[]} frames
 */
export async function derive(chance, _game, frames) {
  const facts = frames.flatMap((frame) => frame.facts);
  return dealtFrom(chance.for(await shoeSeed(facts)), tables.vegas.decks, inDealingOrder(facts));
}
