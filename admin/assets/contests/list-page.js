// The open contests and the past ones.

import { kindTitle } from "/assets/catalog.js";
import { byId, el, fill } from "/assets/dom.js";
import { count, when } from "/assets/format.js";
import { timeLeft } from "/assets/play/contests/time-left.js";
import { seasonsPanel } from "/assets/play/seasons/table.js";
import { variantInWords } from "/assets/scores.js";
import { askToOpen, contestKinds } from "./open.js";
import { contestLink, interval, stateBadge } from "./words.js";
import { pagedTable } from "../lists.js";
import { askForSeason } from "../seasons/open.js";
import { mayOrganise, openPage } from "../staff.js";

/** @import { Columns } from "/assets/dom.js" */

/** @type {Columns<API.Contest>} */
const columns = [
  ["Contest", (contest) => [
    contestLink(contest.id, contest.title), " ", contest.void_reason && stateBadge(contest),
    el("div", { class: "muted moment" }, kindTitle(contest.kind), contest.variant && ` · ${variantInWords(contest.kind, contest.variant)}`,
      !contest.over && contest.repeat && ` · repeats ${interval(contest)}`),
  ]],
  ["Entries", (contest) => count(contest.entries), "number"],
];

await openPage(async (page) => {
  const open = pagedTable({
    path: "/contests", limit: 100, cursor: "open", empty: "No contest is open.",
    columns: [...columns, ["Closes", (contest) => when(contest.closes_at), "wide-only"], ["Time left", timeLeft, "number"]],
  });
  const past = pagedTable({
    path: "/contests", limit: 25, empty: "No contest has closed yet.", columns: [...columns, ["Opened", (contest) => when(contest.opened_at)]],
  });

  const seasons = el("section", { id: "seasons" });
  const showSeasons = () => seasonsPanel("/admin/seasons").then((panel) => byId("seasons").replaceWith(panel));
  const show = () => Promise.all([open.show({ open: "true" }), past.show({ open: "false" }), showSeasons()]);

  fill(page,
    el("div", { class: "row heading" }, el("h1", {}, "Contests"),
      mayOrganise && el("button", { "data-key": "open-season", onclick: () => askForSeason(show) }, "Open a season"),
      mayOrganise && contestKinds.length > 0 && el("button", { class: "primary", "data-key": "open-contest", onclick: () => askToOpen(show) }, "Open a contest")),
    el("section", { class: "panel", id: "open" }, el("h2", {}, "Open and coming"), open.element), seasons,
    el("section", { class: "panel", id: "past" }, el("h2", {}, "Past"), past.element));
  addEventListener("popstate", show);
  document.addEventListener("visibilitychange", () => document.hidden || show());
  await show();
});
