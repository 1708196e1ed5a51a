// Putting a tournament in a season, and taking it out.

import { get, getAll, Problem } from "/assets/api.js";
import { el, labelled } from "/assets/dom.js";
import { tournamentName, tournamentState } from "/assets/play/seasons/tournaments.js";
import { confirmAct } from "../act.js";
import { selectField, showField } from "../fields.js";
import { pagedTable } from "../lists.js";
import { mayOrganise } from "../staff.js";

/** @import { Game, List } from "/assets/api.js" */

const effect = "Its places earn points in the season, whether it has ended or not. No bot can play in it.";

/**
 * @param {string} id The tournament's.
 * @param {string} season Empty for none.
 */
const counting = (id, season) => ({ what: "The change of the tournament’s season", method: "PATCH", path: `/admin/games/${id}`, body: { season }, unkeyed: true });

/**
 * Finds the id in a link to a table or its replay.
 * @param {string} link
 */
function tableIn(link) {
  const id = /\bg_[a-z0-9]+/.exec(link)?.[0];
  if (!id) throw new Problem(422, { detail: "That is not a table’s link. Open the table, and copy its address." });
  return id;
}

/**
 * @param {string} season
 * @param {() => unknown} after
 */
async function askForTournament(season, after) {
  const { items } = /** @type {List<API.Tournament>} */ (await get("/admin/tournaments", { limit: 25 }));
  const recent = items.filter((one) => !one.season && (!one.over || one.placed > 0));
  const chosen = selectField("tournament", [...recent.map((one) => [one.id, `${tournamentName(one)} · ${tournamentState(one)}`]), ["", "Another, by its link"]]);
  const link = el("input", { name: "table_link", required: true, autocomplete: "off" });
  const linkField = labelled("The link to its table. If it is in another season, it leaves that one.", link);
  const showLink = () => showField(linkField, chosen.value === "");
  chosen.addEventListener("change", showLink);
  showLink();
  confirmAct({
    title: "Add a tournament", readers: false, effect, after,
    field: el("div", { class: "stack" }, recent.length > 0 && labelled("A recent tournament", chosen), linkField),
    act: () => counting(chosen.value || tableIn(link.value), season),
    done: () => "The tournament counts in this season.",
  });
}

/**
 * @param {string} id
 * @param {() => unknown} after
 */
const askToTakeOut = (id, after) => confirmAct({
  title: "Take it out of the season", readers: false, after,
  effect: "The tournament’s places stand, and no longer earn points. You can add it again.",
  act: () => counting(id, ""),
  done: () => "The tournament counts in no season.",
});

/**
 * The panel of a season's page. It is empty until `show` is called.
 * @param {string} season
 * @param {() => unknown} after Brings the page up to date.
 */
export function tournamentsPanel(season, after) {
  const { element, show } = pagedTable({
    path: `/seasons/${season}/tournaments`, limit: 25, cursor: "tournaments", empty: "No tournament yet. A player opens its table, and an organiser adds it here.",
    columns: [
      ["Tournament", (/** @type {API.Tournament} */ one) => [el("a", { href: `/admin/games/${one.id}` }, tournamentName(one)), el("div", { class: "muted" }, tournamentState(one))]],
      ["Season", ({ id }) => (mayOrganise ? el("button", { class: "quiet", "data-key": `take-out-${id}`, onclick: () => askToTakeOut(id, after) }, "Take out") : "Counts"), "number"],
    ],
  });
  const add = mayOrganise && el("button", { "data-key": "add-tournament", onclick: () => askForTournament(season, after) }, "Add a tournament");
  return { show, node: el("section", { class: "panel stack", id: "tournaments" }, el("h2", {}, "Tournaments"), element, add) };
}

/**
 * What a tournament's own page says of its season.
 * @param {Game} game
 * @param {() => unknown} after Brings the page up to date.
 */
export async function seasonLine({ id, season }, after) {
  const seasons = /** @type {API.Season[]} */ (await getAll("/seasons"));
  const own = seasons.find((one) => one.id === season);
  if (own) {
    return [el("p", {}, "This tournament counts in ", el("a", { class: "title-link", href: `/admin/seasons/${own.id}` }, el("bdi", {}, own.title)), "."),
      mayOrganise && el("button", { "data-key": "take-out", onclick: () => askToTakeOut(id, after) }, "Take it out")];
  }

  function askForSeason() {
    const chosen = selectField("season", seasons.map((one) => [one.id, one.title]));
    confirmAct({
      title: "Add it to a season", readers: false, effect, after, field: labelled("Season", chosen),
      act: () => counting(id, chosen.value), done: () => "The tournament counts in the season.",
    });
  }

  return [el("p", {}, "This tournament counts in no season."),
    mayOrganise && (seasons.length > 0 ? el("button", { "data-key": "add-to-season", onclick: askForSeason }, "Add it to a season") : el("a", { href: "/admin/contests" }, "Open a season"))];
}
