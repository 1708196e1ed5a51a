// Lists of contests, for the lobby and the contests page.

import { getAll } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { entryCount, when } from "/assets/format.js";
import { liveList } from "/assets/live.js";
import { timeLeft } from "./time-left.js";

const mostInLobby = 5;

/** @param {API.Contest} contest */
function row(contest) {
  const { id, title, kind, over, scheduled, opened_at, closes_at, void_reason, yours } = contest;
  const ended = over || void_reason;
  const own = yours ? (yours.over || ended ? "You entered" : "Your entry is in play") : !ended && !scheduled && "You have not entered";
  const facts = [kindTitle(kind), void_reason ? `Opened ${when(opened_at)}` : over && when(closes_at), !scheduled && entryCount(contest.entries), own].filter(Boolean).join(" · ");
  const action = ended ? "Result" : scheduled ? "Details" : yours?.over ? "Standings" : yours ? "Resume" : "Enter";
  return el("li", {}, el("a", { href: `/contests/${id}`, "data-key": id },
    el("span", {}, el("strong", {}, el("bdi", {}, title)), " ", (!over || void_reason) && timeLeft(contest), el("small", { class: "muted" }, facts)),
    el("span", { class: ended || scheduled || yours?.over ? "button" : "button primary" }, action)));
}

/** @param {API.Contest[]} contests */
export const contestList = (contests) => el("ul", { class: "table-list" }, contests.map(row));

/** @param {API.Contest[]} contests */
const firstToCloseFirst = (contests) => contests.toSorted((a, b) => Date.parse(a.closes_at) - Date.parse(b.closes_at));

/**
 * Calls a function with the open contests, the first to close first, now and whenever they change.
 * @param {(open: API.Contest[]) => unknown} show
 */
export const followOpen = (show) => liveList(["contests"], async () => firstToCloseFirst(await getAll("/contests", { open: true })), show);

/**
 * The lobby's panel of contests. With none open it shows the last contest, and in a house that has had none, nothing.
 * @param {API.Lobby} lobby
 */
export const lobbyContests = ({ contests }) => contests.length > 0 && el("section", { class: "panel", id: "contests", "data-past": contests[0].over },
  el("div", { class: "row" }, el("h2", {}, "Contests"),
    el("a", { href: "/contests", "data-key": "all" }, contests.length > mostInLobby ? `All ${contests.length}, and past results` : "All contests")),
  contestList(firstToCloseFirst(contests).slice(0, mostInLobby)));
