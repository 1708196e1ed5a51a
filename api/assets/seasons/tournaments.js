// A season's tournaments, for players and for staff.

import { kindTitle } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { several, when } from "/assets/format.js";

/**
 * A tournament has no title, so it is known by its game and the time at which its table was opened.
 * @param {API.Tournament} tournament
 */
export const tournamentName = ({ kind, started_at: openedAt }) => `${kindTitle(kind)}, ${when(openedAt)}`;

/** @param {API.Tournament} tournament */
export function tournamentState({ over, placed }) {
  if (!over) return "Live";
  return placed > 0 ? `Finished, with ${several(placed, "player")}` : "Ended without places";
}

/** @param {API.Tournament[]} tournaments */
export const tournamentList = (tournaments) => el("ul", { class: "table-list" }, tournaments.map((tournament) => {
  const { id, kind, over, started_at: openedAt } = tournament;
  return el("li", {}, el("a", { href: over ? `/games/${id}` : `/tables/${id}`, "data-key": id },
    el("span", {}, el("strong", {}, kindTitle(kind)), el("small", { class: "muted" }, when(openedAt)), el("small", {}, tournamentState(tournament))),
    el("span", { class: over ? "button" : "button primary" }, over ? "Replay" : "Go to the table")));
}));
