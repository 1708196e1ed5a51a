// Every raffle, void ones and redraws too.

import { el, fill } from "/assets/dom.js";
import { count, several, when } from "/assets/format.js";
import { pagedTable } from "../lists.js";
import { phaseBadge, raffleLink, timeToGo } from "./words.js";
import { mayOrganise, openPage } from "../staff.js";

/** @import { Columns } from "/assets/dom.js" */

/** @param {API.Raffle} raffle */
const describe = ({ redraw, listed, prizes }) => (redraw ? ["A redraw: ", el("bdi", {}, redraw.reason)]
  : `${several(prizes, "prize")} · ${listed ? "among a list" : "players enter"}`);

/** @type {Columns<API.Raffle>} */
const columns = [
  ["Raffle", (raffle) => [raffle.number && `No. ${raffle.number}: `, raffleLink(raffle.id, raffle.title), " ", phaseBadge(raffle), el("div", { class: "muted moment reason" }, describe(raffle))]],
  ["Entries", (raffle) => count(raffle.entries), "wide-only"],
  ["Opened", (raffle) => when(raffle.opened_at), "wide-only"],
  ["Draw", (raffle) => (raffle.void ? "None" : raffle.over ? when(raffle.drawn_at ?? raffle.draws_at) : timeToGo(raffle, "In "))],
];

await openPage(async (page) => {
  const table = pagedTable({ path: "/raffles", columns, limit: 25, empty: "No raffle has been held yet." });
  const show = () => table.show({});
  fill(page,
    el("div", { class: "row heading" }, el("h1", {}, "Raffles"),
      mayOrganise && el("a", { class: "button primary", href: "/admin/raffles/new", "data-key": "new-raffle" }, "Open a raffle")),
    el("section", { class: "panel", "aria-label": "All raffles" }, table.element));
  addEventListener("popstate", show);
  document.addEventListener("visibilitychange", () => document.hidden || show());
  await show();
});
