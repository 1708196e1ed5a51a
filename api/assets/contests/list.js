// Lists of contests, for the lobby and the contests page.

import { get, getAll } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { el, refill } from "/assets/dom.js";
import { entryCount, when } from "/assets/format.js";
import { pollChanges, untilNextClose } from "/assets/poll.js";
import { timeLeft } from "./time-left.js";

/** @import { List } from "/assets/api.js" */

const mostInLobby = 5;

/** @param {API.Contest} contest */
function row(contest) {
  const { id, title, kind, over, opened_at, closes_at, void_reason, yours } = contest;
  const ended = over || void_reason;
  const own = yours ? (yours.over || ended ? "You entered" : "Your entry is in play") : !ended && "You have not entered";
  const facts = [kindTitle(kind), void_reason ? `Opened ${when(opened_at)}` : over && when(closes_at), entryCount(contest.entries), own].filter(Boolean).join(" · ");
  return el("li", {}, el("a", { href: `/contests/${id}`, "data-key": id },
    el("span", {}, el("strong", {}, el("bdi", {}, title)), " ", (!over || void_reason) && timeLeft(contest), el("small", { class: "muted" }, facts)),
    el("span", { class: ended || yours?.over ? "button" : "button primary" }, ended ? "Result" : yours?.over ? "Standings" : yours ? "Resume" : "Enter")));
}

/** @param {API.Contest[]} contests */
export const contestList = (contests) => el("ul", { class: "table-list" }, contests.map(row));

/**
 * Calls a function with the open contests, the first to close first, now and whenever they change.
 * @param {(open: API.Contest[]) => unknown} show
 */
export function followOpen(show) {
  const read = async () => /** @type {API.Contest[]} */ (await getAll("/contests", { open: true }))
    .sort((a, b) => Date.parse(a.closes_at) - Date.parse(b.closes_at));
  return pollChanges(read, show, untilNextClose);
}

/** The lobby's panel of contests. With none open it shows the last contest, and in a house that has had none, nothing. */
export async function lobbyContests() {
  const node = el("section", { class: "panel", id: "contests", hidden: true });
  await followOpen(async (open) => {
    const listed = open.length > 0 ? open.slice(0, mostInLobby) : /** @type {List<API.Contest>} */ (await get("/contests", { limit: 1 })).items;
    node.hidden = listed.length === 0;
    refill(node,
      el("div", { class: "row" }, el("h2", {}, "Contests"),
        el("a", { href: "/contests", "data-key": "all" }, open.length > mostInLobby ? `All ${open.length}, and past results` : "All contests")),
      contestList(listed));
  });
  return node;
}
