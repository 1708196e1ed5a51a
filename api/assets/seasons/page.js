// A season's page: the player's place, the table, and its contests.

import { get, ifProblem } from "/assets/api.js";
import { byId, el, fill, refill, setTitle } from "/assets/dom.js";
import { keepFresh } from "/assets/live.js";
import { contestList } from "../contests/list.js";
import { showDeadEnd } from "../dead-end.js";
import { longList } from "../long-list.js";
import { whoAmI } from "../me.js";
import { ownPlace } from "./place.js";
import { seasonTable } from "./table.js";

await whoAmI();
await get(location.pathname).then(show, ifProblem(({ message }) => showDeadEnd(message, "/contests", "See the contests")));

/** @param {API.Season} season */
async function show(season) {
  const table = seasonTable(season);
  const place = el("strong");
  const contests = el("section", { class: "panel", id: "season-contests" });
  const list = longList("/contests", "Older contests", read);

  async function read() {
    const [standings, all] = await Promise.all([table.reload(), /** @type {Promise<API.Contest[]>} */ (list.read({ season: season.id }))]);
    fill(place, ownPlace(standings));
    refill(contests, el("h2", {}, "Contests"), all.length > 0 ? contestList(all) : el("p", { class: "muted" }, "This season has no contest yet."), list.older);
  }

  setTitle(season.title);
  await keepFresh(read, ["contests", "names"]);
  fill(byId("page"),
    el("h1", { class: "contest-name" }, el("bdi", {}, season.title)), el("p", { id: "place" }, place),
    el("div", { class: "tiles contest-parts" }, table.node, contests));
}
