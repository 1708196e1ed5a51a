// A raffle in words.

import { runDown } from "/assets/clock.js";
import { countdown } from "/assets/countdown.js";
import { el, fill } from "/assets/dom.js";

const phases = { open: ["Open", "live"], listing: ["Sealing", "amber"], sealed: ["Sealed", "live"], drawn: ["Drawn", "muted"], void: ["Void", "amber"] };

/** @param {API.Raffle} raffle */
export const phaseBadge = ({ phase }) => el("span", { class: `badge ${phases[phase][1]}` }, phases[phase][0]);

/**
 * Counts down to the close while players can enter, and then to the draw.
 * @param {API.Raffle} raffle
 * @param {string} [lead] The words before the clock.
 * @param {string} [whenDiceAreDue] Takes the place of both, since a draw by dice waits for the organiser.
 */
export function timeToGo({ phase, chance, closes_at, draws_at }, lead = "", whenDiceAreDue = "Ready for the dice") {
  const line = el("span", {}, lead, countdown(phase === "open" ? closes_at : draws_at));
  if (chance === "room" && phase === "sealed") runDown(line, draws_at, (seconds) => seconds > 0 || fill(line, whenDiceAreDue));
  return line;
}

/**
 * @param {string} id
 * @param {string} text
 */
export const raffleLink = (id, text) => el("a", { class: "title-link", href: `/admin/raffles/${id}` }, el("bdi", {}, text));
