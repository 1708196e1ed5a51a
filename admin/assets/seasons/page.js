// One season: its link, its table, its contests and its tournaments.

import { get } from "/assets/api.js";
import { el, fill, setTitle } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { seasonTable } from "/assets/play/seasons/table.js";
import { contestLink, stateBadge } from "../contests/words.js";
import { linkPanel } from "../link-panel.js";
import { pagedTable } from "../lists.js";
import { playerLink } from "../players/names.js";
import { openPage, pageId } from "../staff.js";
import { tournamentsPanel } from "./tournaments.js";

/** @import { Columns } from "/assets/dom.js" */

/** @type {Columns<API.Contest>} */
const columns = [
  ["Contest", (contest) => [contestLink(contest.id, contest.title), " ", stateBadge(contest)]],
  ["Entries", (contest) => count(contest.entries), "number"],
];

await openPage(async (page) => {
  const path = `/seasons/${pageId}`;
  const season = /** @type {API.Season} */ (await get(path));
  const table = seasonTable(season, (line) => playerLink(line.name, line.player, line.player));
  const contests = pagedTable({ path: "/contests", limit: 25, columns, empty: "No contest yet. Choose this season as you open one." });
  const tournaments = tournamentsPanel(season.id, show);

  /** @returns {Promise<unknown>} */
  function show() {
    return Promise.all([table.reload(), contests.show({ season: season.id }), tournaments.show({})]);
  }

  setTitle(`${season.title} · Admin`);
  fill(page, el("div", { class: "titled" }, el("h1", {}, el("bdi", {}, season.title))), linkPanel(path),
    el("div", { class: "two-to-one" }, table.node,
      el("div", { class: "stack" }, el("section", { class: "panel" }, el("h2", {}, "Contests"), contests.element), tournaments.node)));
  addEventListener("popstate", show);
  await show();
});
