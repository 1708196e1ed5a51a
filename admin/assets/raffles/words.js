// A raffle in words.

import { countdown } from "/assets/countdown.js";
import { el } from "/assets/dom.js";

const phases = { open: ["Open", "live"], listing: ["Sealing", "amber"], sealed: ["Sealed", "live"], drawn: ["Drawn", "muted"], void: ["Void", "amber"] };

/** @param {API.Raffle} raffle */
export const phaseBadge = ({ phase }) => el("span", { class: `badge ${phases[phase][1]}` }, phases[phase][0]);

/**
 * Counts down to the close while players can enter, and then to the draw.
 * @param {API.Raffle} raffle
 */
export const timeToGo = ({ phase, closes_at, draws_at }) => countdown(phase === "open" ? closes_at : draws_at);

/**
 * @param {string} id
 * @param {string} text
 */
export const raffleLink = (id, text) => el("a", { class: "title-link", href: `/admin/raffles/${id}` }, el("bdi", {}, text));
