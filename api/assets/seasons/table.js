// The seasons and a season's table, for players and for staff.

import { getAll } from "/assets/api.js";
import { el } from "/assets/dom.js";
import { count, several, when } from "/assets/format.js";
import { ranking } from "/assets/ranking.js";

/**
 * A panel with a link to each season. It is hidden in a house that has none. Only staff are shown one that is empty.
 * @param {"/seasons" | "/admin/seasons"} folder Where the seasons' pages are.
 */
export async function seasonsPanel(folder) {
  const seasons = /** @type {API.Season[]} */ (await getAll("/seasons")).filter(({ empty }) => !empty || folder === "/admin/seasons");
  return el("section", { class: "panel stack", id: "seasons", hidden: seasons.length === 0 }, el("h2", {}, "Seasons"),
    seasons.map(({ id, title, opened_at, empty }) => el("p", {},
      el("a", { class: "contest-name", href: `${folder}/${id}` }, el("bdi", {}, title)),
      el("span", { class: "muted" }, empty ? " · players will see it once a contest or a tournament joins it" : ` · since ${when(opened_at)}`))));
}

/**
 * The panel with a season's table. It is empty until `reload` is called.
 * @param {API.Season} season
 * @param {(line: API.SeasonStanding) => Node} [name]
 */
export function seasonTable({ id, best }, name) {
  const { node, reload } = ranking({
    path: `/seasons/${id}/standings`, name, headings: ["Points", "Results"], empty: "Nobody has points yet. They come as each contest or tournament ends.",
    score: (/** @type {API.SeasonStanding} */ line) => count(line.points),
    link: ({ counted, results }) => (counted < results ? `${count(counted)} of ${count(results)}` : count(results)),
  });
  const rule = el("p", { class: "muted" },
    "In each finished contest or tournament, a ranked player gets one point, and one more for each ranked player below them. ",
    best ? `A player's best ${best === 1 ? "result counts" : `${several(best, "result")} count`}.` : "Every result counts.");
  return { node: el("section", { class: "panel stack", id: "standings" }, el("h2", {}, "Table"), node, rule), reload };
}
