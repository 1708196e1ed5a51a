// One contest: its terms, its link and its standings.

import { get } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { catalog, kindTitle } from "/assets/catalog.js";
import { el, fill, refill, setTitle, termList } from "/assets/dom.js";
import { count, when, words } from "/assets/format.js";
import { optionLines, prizeList } from "/assets/play/contests/terms.js";
import { timeLeft } from "/assets/play/contests/time-left.js";
import { liveList } from "/assets/live.js";
import { pageInAddress, ranking } from "/assets/ranking.js";
import { scoreOf } from "/assets/scores.js";
import { seedRows } from "/assets/seeds.js";
import { openStream } from "/assets/stream.js";
import { askToStop, askToVoid, rulingButton } from "./acts.js";
import { unlikelyEntries } from "./unlikely.js";
import { contestLink, interval, stateBadge } from "./words.js";
import { linkPanel } from "../link-panel.js";
import { playerLink } from "../players/names.js";
import { figure, mayAct, mayOrganise, openPage, pageId, reasonLine } from "../staff.js";

/** @import { BoardModule } from "/assets/board.js" */

/**
 * @param {API.Contest} contest
 * @param {BoardModule} module
 */
function particulars(contest, module) {
  const { id, opened_at, opens_at = opened_at, winnable, season } = contest;
  const options = optionLines(contest, module);
  return [el("h2", {}, "Particulars"), termList([
    ["Options", options.length > 0 && options],
    ["Prizes", prizeList(contest)], ["Season", season && el("a", { href: `/admin/seasons/${season}` }, "Its table")], ["Bots", contest.bots && "Can enter"],
    ["Deal", winnable && "The solver has won it"], [contest.scheduled ? "Opens" : "Opened", when(opens_at)], ["Contest", el("code", {}, id)],
    ...seedRows(contest, { contest: true }),
  ])];
}

/** @param {API.Contest} contest */
function seriesFigure(contest) {
  const { every, repeat, follows, next } = contest;
  return figure("Series", !every ? "Just this one" : repeat ? words(interval(contest)) : "Stopped",
    (follows || next) && el("span", { class: "row" }, follows && contestLink(follows, "The one before"), next && contestLink(next, "The next")));
}

await openPage(async (page) => {
  const path = `/contests/${pageId}`;
  let [opened] = await Promise.all([/** @type {Promise<API.Contest>} */ (get(path)), openStream()]);
  setTitle(`${opened.title} · Admin`);
  const module = await boardModule(opened.kind);
  const standings = ranking({
    path: `${path}/standings`, page: pageInAddress(),
    onTurn: (shown) => history.replaceState(history.state, "", `?page=${shown}`),
    name: (line) => playerLink(line.name, line.player, line.player),
    score: (line) => scoreOf(opened.kind, line.score, line.variant),
    link: (line) => el("a", { href: `/admin/games/${line.game}`, "data-key": line.game }, "Entry"),
    control: (line) => mayOrganise && rulingButton(opened, line, () => refresh()),
    empty: "No entry has finished.",
  });
  const summary = el("div", { class: "stack", id: "summary" });
  const details = el("section", { class: "panel particulars" });
  const unlikely = el("section", { class: "panel stack", id: "unlikely", hidden: !catalog.find(({ kind }) => kind === opened.kind)?.screened });

  /** @returns {Promise<[API.Contest, Omit<API.StandingList, "kind">]>} */
  async function read() {
    opened = await get(path);
    return [opened, await standings.reload()];
  }

  /**
   * @param {API.Contest} contest
   * @param {number} finished
   */
  async function describe(contest, finished) {
    const { over, repeat, void_reason } = contest;
    refill(summary,
      el("div", { class: "row heading" },
        el("div", { class: "titled" }, el("h1", {}, el("bdi", {}, contest.title), " ", stateBadge(contest)), el("p", { class: "muted" }, kindTitle(contest.kind))),
        el("a", { class: "button", href: path }, "Public page"),
        mayOrganise && repeat && !over && el("button", { "data-key": "stop", onclick: () => askToStop(contest, refresh) }, "Stop the series"),
        (over || finished > 0 ? mayAct : mayOrganise) && !void_reason && el("button", { class: "danger", "data-key": "void", onclick: () => askToVoid(contest, refresh) }, "Void")),
      reasonLine("Void, so nobody is ranked:", void_reason), reasonLine("The last of its series:", contest.stop_reason),
      el("dl", { class: "figures" },
        figure("Entries", count(contest.entries), `${count(finished)} in the standings`),
        over ? figure(void_reason ? "Was set to close" : "Closed", when(contest.closes_at)) : figure("Time left", timeLeft(contest), `Closes ${when(contest.closes_at)}`),
        seriesFigure(contest)));
    fill(details, ...particulars(contest, module));
    if (!unlikely.hidden) refill(unlikely, await unlikelyEntries(contest, (entry) => mayOrganise && rulingButton(contest, entry, () => refresh())));
  }

  const table = el("section", { class: "panel", id: "standings" }, el("h2", {}, "Standings"), standings.node,
    el("p", { class: "muted footnote" }, "Finished entries only. One that was disqualified, assisted or voided, or had no result to rank comes last, with no rank. Banned players are left out."));
  fill(page, summary, linkPanel(path), el("div", { class: "two-to-one" }, el("div", { class: "stack" }, unlikely, table), details));
  /** @type {() => Promise<unknown>} */
  const refresh = await liveList(["contests"], read, ([contest, { total }]) => describe(contest, total));
});
