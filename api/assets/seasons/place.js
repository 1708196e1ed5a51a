// The player's place in a season.

import { el } from "/assets/dom.js";
import { count, ordinal, several } from "/assets/format.js";

/** @param {{you?: API.SeasonStanding, total?: number}} standings */
export const ownPlace = ({ you, total = 0 }) => you && `You are ${ordinal(you.rank)} of ${count(total)}, with ${several(you.points, "point")}.`;

/**
 * The lobby's panel of the newest season.
 * @param {API.Lobby} lobby
 */
export const lobbySeason = ({ season }) => season && el("section", { class: "panel", id: "season" },
  el("h2", {}, "The season"),
  el("ul", { class: "table-list" }, el("li", {}, el("a", { href: `/seasons/${season.id}`, "data-key": "season" },
    el("span", {}, el("strong", {}, el("bdi", {}, season.title)), el("small", { class: "muted" }, ownPlace(season) ?? "Its contests and tournaments earn points.")),
    el("span", { class: "button" }, "Standings")))));
