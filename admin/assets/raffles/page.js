// One raffle: where it stands, its links and its winners.

import { follow, get, prefix } from "/assets/api.js";
import { houseNow } from "/assets/clock.js";
import { el, fill, loadStyles, refill, setTitle } from "/assets/dom.js";
import { count, when } from "/assets/format.js";
import { firstNumber, readFamily } from "/assets/games/raffle/family.js";
import { staffName } from "/assets/names.js";
import { linkPanel } from "../link-panel.js";
import { askToErase, askToVoid } from "./acts.js";
import { prizeTable } from "./prizes.js";
import { phaseBadge, raffleLink, timeToGo } from "./words.js";
import { figure, mayOrganise, openPage, pageId, reasonLine } from "../staff.js";

/** @import { Game } from "/assets/api.js" */

/** Entries that come closer together than this are shown together. */
const gatherMs = 1000;

/**
 * Returns a raffle and all its redraws. Each redraw comes after the raffle or redraw whose prize it draws again.
 * @param {string} id
 * @returns {Promise<API.RaffleWinners[]>}
 */
async function getFamily(id) {
  const family = [/** @type {API.RaffleWinners} */ (await get(`/admin/raffles/${id}`))];
  for (const redraw of family[0].redraws ?? []) family.push(...await getFamily(redraw));
  return family;
}

/** @param {API.RaffleWinners} raffle */
function timeFigure(raffle) {
  if (raffle.void) return figure("Voided", when(raffle.void.at), `by ${staffName(raffle.void.by) || "the house"}`);
  if (raffle.over) return figure("Drawn", when(raffle.draws_at));
  return raffle.phase === "open" ? figure("Until the close", timeToGo(raffle), when(raffle.closes_at)) : figure("Until the draw", timeToGo(raffle), when(raffle.draws_at));
}

/** @param {API.RaffleWinners} raffle */
const origin = ({ redraw }) => redraw && el("p", { class: "ruling", id: "origin" },
  ...(redraw.of === redraw.first ? [`A redraw of prize ${redraw.prize} of `] : ["It follows ", raffleLink(redraw.of, "an earlier redraw"), " in "]),
  raffleLink(redraw.first, "the first raffle"), ": ", el("bdi", {}, redraw.reason));

const labelNotes = {
  players: "Players entered themselves, and each sees their own entry on the public page.",
  list: "The file has a link for each entrant, with which they check their entry. Send each their own: whoever has a link can read its name.",
  erased: "The names are erased, so winners show by number. The links that entrants have still work.",
};
const auditorsNote = "Only organisers and admins see the names on this list, so winners show by number. The draw can be checked without the names.";

await openPage(async (page) => {
  await loadStyles("/assets/admin/raffles/raffles.css");
  const summary = el("div", { class: "stack", id: "summary" });
  const prizes = el("section", { class: "panel prizes", id: "prizes", "aria-live": "polite" });
  const entrants = el("section", { class: "panel", id: "entrants" });
  const followed = new Set();
  let latest = 0, answered = 0, gathering = 0, drawn = "";

  async function refresh() {
    const asked = ++latest;
    const [family, now] = await Promise.all([getFamily(pageId), houseNow()]);
    const [{ view }, whole] = await Promise.all([/** @type {Promise<Game<API.RaffleView>>} */ (get(`/games/${pageId}`)), readFamily(pageId)]);
    // The numbers shown are those of the entrants' file and links.
    for (const { id, winners } of family) for (const winner of winners) winner.entry = firstNumber(whole, id, winner.entry);
    if (asked < answered) return;
    answered = asked;
    for (const { id } of family.filter((raffle) => !raffle.over && !followed.has(raffle.id))) {
      followed.add(id);
      follow(id, ({ over }) => (over ? refresh() : refreshSoon()));
    }
    const state = JSON.stringify([family, view]);
    if (state !== drawn) describe(family, view, now);
    drawn = state;
  }

  function refreshSoon() {
    gathering ||= setTimeout(() => {
      gathering = 0;
      refresh();
    }, gatherMs);
  }

  /**
   * @param {API.RaffleWinners[]} family
   * @param {API.RaffleView} view
   * @param {number} now
   */
  function describe(family, view, now) {
    const [raffle] = family;
    const mayVoid = mayOrganise && !raffle.over && now < Date.parse(raffle.closes_at);
    setTitle(`${raffle.title} · Admin`);
    refill(summary,
      el("div", { class: "row heading" },
        el("div", { class: "titled" }, el("h1", {}, el("bdi", {}, raffle.title), " ", phaseBadge(raffle)),
          el("p", { class: "muted" }, `Opened by ${staffName(raffle.opened_by) || "the house"} on ${when(raffle.opened_at)}`)),
        el("a", { class: "button", href: `/raffles/${pageId}` }, "Public page"),
        el("a", { class: "button", href: `/admin/games/${pageId}`, "data-key": "audit" }, "Replay and check"),
        mayVoid && el("button", { class: "danger", "data-key": "void", onclick: () => askToVoid(raffle, refresh) }, "Void")),
      origin(raffle), reasonLine("Void, so nobody wins:", raffle.void?.reason),
      el("dl", { class: "figures" },
        figure("Entries", count(raffle.entries), view.total_weight > raffle.entries && `with a total weight of ${count(view.total_weight)}`), timeFigure(raffle)));
    refill(prizes, el("h2", {}, "Prizes"), prizeTable(family, view.prizes, refresh));
    refill(entrants, el("h2", {}, "Entrants"), el("p", { class: "muted" }, mayOrganise || raffle.labels !== "list" ? labelNotes[raffle.labels] : auditorsNote),
      mayOrganise && raffle.labels !== "erased" && el("div", { class: "row" },
        el("a", { class: "button", href: `${prefix}/admin/raffles/${pageId}/entrants.csv?bom=true`, download: true, "data-key": "entrants" }, "Download the entrants"),
        raffle.labels === "list" && family.every(({ over }) => over) && el("button", { class: "danger", "data-key": "erase", onclick: () => askToErase(raffle, refresh) }, "Erase names")));
  }

  await refresh();
  fill(page, summary, el("div", { class: "two-to-one" }, prizes, entrants), linkPanel(`/raffles/${pageId}`));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
});
