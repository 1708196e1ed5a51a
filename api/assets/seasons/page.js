// A season's page: the player's place, the table, and its contests and tournaments.

import { get, ifProblem } from "/assets/api.js";
import { byId, el, fill, refill, setTitle } from "/assets/dom.js";
import { keepFresh } from "/assets/live.js";
import { contestList } from "../contests/list.js";
import { showDeadEnd } from "../dead-end.js";
import { longList } from "../long-list.js";
import { whoAmI } from "../me.js";
import { ownPlace } from "./place.js";
import { seasonTable } from "./table.js";
import { tournamentList } from "./tournaments.js";

await whoAmI();
await get(location.pathname).then(show, ifProblem(({ message }) => showDeadEnd(message, "/contests", "See the contests")));

/** @param {API.Season} season */
async function show(season) {
  const table = seasonTable(season);
  const place = el("strong");
  const contests = el("section", { class: "panel", id: "season-contests" });
  const tournaments = el("section", { class: "panel", id: "season-tournaments" });
  const contestPages = longList("/contests", "Older contests", read);
  const tournamentPages = longList(`/seasons/${season.id}/tournaments`, "Older tournaments", read);

  async function read() {
    const [standings, held, played] = await Promise.all([
      table.reload(), /** @type {Promise<API.Contest[]>} */ (contestPages.read({ season: season.id })), /** @type {Promise<API.Tournament[]>} */ (tournamentPages.read()),
    ]);
    fill(place, ownPlace(standings));
    refill(contests, el("h2", {}, "Contests"), held.length > 0 ? contestList(held) : el("p", { class: "muted" }, "This season has no contest yet."), contestPages.older);
    refill(tournaments, el("h2", {}, "Tournaments"), tournamentList(played), tournamentPages.older);
    tournaments.hidden = played.length === 0;
    contests.hidden = held.length === 0 && played.length > 0;
  }

  setTitle(season.title);
  await keepFresh(read, ["contests", "names"]);
  fill(byId("page"),
    el("h1", { class: "contest-name" }, el("bdi", {}, season.title)), el("p", { id: "place" }, place),
    el("div", { class: "tiles contest-parts" }, table.node, el("div", { class: "stack" }, tournaments, contests)));
}
