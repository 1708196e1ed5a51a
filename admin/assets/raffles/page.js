// One raffle: where it stands, its links and its winners.

import { prefix } from "/assets/api.js";
import { houseNow } from "/assets/clock.js";
import { el, fill, loadStyles, refill, setTitle } from "/assets/dom.js";
import { count, when } from "/assets/format.js";
import { weakestDraw } from "/assets/games/raffle/family.js";
import { chanceLine, familyChanceLine, fingerprint, numberLine, prizesEachLine } from "/assets/games/raffle/words.js";
import { staffName } from "/assets/names.js";
import { linkPanel } from "../link-panel.js";
import { pagedTable } from "../lists.js";
import { playerLink } from "../players/names.js";
import { askToErase, askToVoid } from "./acts.js";
import { keepDiceForm, sources } from "./chance.js";
import { followFamily } from "./family.js";
import { prizeTable } from "./prizes.js";
import { phaseBadge, raffleLink, timeToGo } from "./words.js";
import { figure, mayOrganise, openPage, pageId, reasonLine } from "../staff.js";

/** @import { Columns } from "/assets/dom.js" */

/** @type {Columns<API.RaffleEntrant>} */
const playerColumns = [["Entry", ({ number }) => number], ["Player", ({ label = "", player = "" }) => playerLink(label, player)]];

/** @param {API.RaffleWinners} raffle */
function timeFigure(raffle) {
  if (raffle.void) return figure("Voided", when(raffle.void.at), `by ${staffName(raffle.void.by) || "the house"}`);
  if (raffle.over) return figure("Drawn", when(raffle.drawn_at ?? raffle.draws_at));
  if (raffle.phase === "open") return figure("Until the close", timeToGo(raffle), when(raffle.closes_at));
  return figure("The draw", timeToGo(raffle, raffle.chance === "room" ? "Dice in " : "In "), when(raffle.draws_at));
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
  const dice = el("section", { class: "panel", id: "dice", hidden: true });
  const entered = pagedTable({ path: `/admin/raffles/${pageId}/entrants`, columns: playerColumns, limit: 25, empty: "Nobody has entered yet." });
  let drawn = "";

  /**
   * @param {API.RaffleWinners[]} family
   * @param {API.RaffleView} view The first raffle's.
   */
  async function describe(family, view) {
    const raffle = family.find(({ id }) => id === pageId) ?? family[0], live = family.find(({ over }) => !over);
    const mayVoid = mayOrganise && !raffle.over && await houseNow() < Date.parse(raffle.closes_at);
    const showsPlayers = mayOrganise && raffle.labels === "players";
    const state = JSON.stringify([family, view, mayVoid]);
    if (state === drawn) return;
    drawn = state;
    if (showsPlayers) await entered.show({});
    setTitle(`${raffle.title} · Admin`);
    refill(summary,
      el("div", { class: "row heading" },
        el("div", { class: "titled" }, el("h1", {}, el("bdi", {}, raffle.title), " ", phaseBadge(raffle)),
          el("p", { class: "muted" }, `${numberLine(raffle)}, opened by ${staffName(raffle.opened_by) || "the house"} on ${when(raffle.opened_at)}`)),
        el("a", { class: "button primary", href: `/admin/raffles/${family[0].id}/screen`, "data-key": "screen" }, "Big screen"),
        family[0].over && el("a", { class: "button", href: `/admin/raffles/${family[0].id}/certificate`, "data-key": "certificate" }, "Certificate"),
        el("a", { class: "button", href: `/raffles/${pageId}` }, "Public page"),
        el("a", { class: "button", href: `/admin/games/${pageId}`, "data-key": "audit" }, "Replay and check"),
        mayVoid && el("button", { class: "danger", "data-key": "void", onclick: () => askToVoid(raffle, refresh) }, "Void")),
      origin(raffle), reasonLine("Void, so nobody wins:", raffle.void?.reason),
      el("dl", { class: "figures" },
        figure(raffle.by_ticket ? "Tickets" : "Entries", count(raffle.entries),
          [!raffle.redraw && view.total_weight > raffle.entries && `with a total weight of ${count(view.total_weight)}. `, prizesEachLine(view)]),
        timeFigure(raffle), figure("Chance", sources[weakestDraw(family).chance][0], raffle.redraw ? `This redraw: ${chanceLine(raffle)}` : familyChanceLine(family))),
      live?.entries_hash && el("p", { class: "muted sealed" }, "The sealed list's fingerprint: ", fingerprint(live.entries_hash)));
    keepDiceForm(dice, mayOrganise ? live : undefined, () => refresh());
    refill(prizes, el("h2", {}, "Prizes"), prizeTable(family, view.prizes, () => refresh()));
    refill(entrants, el("h2", {}, "Entrants"), el("p", { class: "muted" }, mayOrganise || raffle.labels !== "list" ? labelNotes[raffle.labels] : auditorsNote),
      mayOrganise && raffle.labels !== "erased" && el("div", { class: "row" },
        el("a", { class: "button", href: `${prefix}/admin/raffles/${pageId}/entrants.csv?bom=true&by_person=true`, download: true, "data-key": "entrants" }, "Download the entrants"),
        raffle.labels === "list" && !live && el("button", { class: "danger", "data-key": "erase", onclick: () => askToErase(raffle, refresh) }, "Erase names")),
      showsPlayers && entered.element);
  }

  addEventListener("popstate", () => entered.element.isConnected && entered.show({}));
  const refresh = await followFamily(pageId, describe);
  fill(page, summary, dice, el("div", { class: "two-to-one" }, prizes, entrants), linkPanel(`/raffles/${pageId}`));
});
