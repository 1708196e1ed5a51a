// The player's unread notices, in words, at the top of a page. Each stays until it is dismissed, here or on another device.
// At a table they would push or cover its buttons, so there they wait behind a button in the masthead, which counts them.

import { send } from "/assets/api.js";
import { catalog, kindTitle } from "/assets/catalog.js";
import { byId, el, fill, quoted, refill } from "/assets/dom.js";
import { money, ordinal, several, signedMoney, when } from "/assets/format.js";
import { ifChanged } from "/assets/live.js";
import { actionButton } from "./actions.js";
import { placeLine } from "./contests/outcome.js";

/** @import { Child } from "/assets/dom.js" */

const mostShown = 3;
const news = byId("news");
const bell = el("button", { class: "quiet bell", "data-key": "notices", "aria-controls": "news", "aria-expanded": false });
/** Tells a screen reader of the notices that the button keeps out of sight. */
const heard = el("span", { class: "unseen bell-news", role: "status" });
news.before(heard);

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  bell.setAttribute("aria-expanded", String(isOpen));
  news.classList.toggle("open", isOpen);
}

addEventListener("click", (click) => {
  const path = click.composedPath();
  if (!path.includes(news)) setOpen(path.includes(bell) && !news.classList.contains("open"));
});
addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));

/** @param {string} [reason] */
const why = (reason) => (reason ? [": ", quoted(reason)] : ["."]);

/**
 * A link to what a notice is about. Its words fit both the start and the middle of a sentence.
 * @param {API.Notice} notice
 */
function subject({ game, kind = "", contest, raffle, title, public: isPublic }, atStart = false) {
  if (contest || raffle) return el("a", { class: "contest-name", href: contest ? `/contests/${contest}` : `/raffles/${raffle}` }, el("bdi", {}, title));
  const name = isPublic ? `${atStart ? "A" : "a"} public draw` : `${atStart ? "Your" : "your"} game of ${kindTitle(kind)}`;
  return el("a", { href: `${isPublic ? "/draws" : "/games"}/${game}` }, name);
}

/** @param {API.Notice} notice */
function stakeLine({ kind, contest, score, cents }) {
  if (contest) return "";
  if (score === undefined || !catalog.some((listed) => listed.kind === kind && listed.chips)) return " None of your chips were at stake.";
  return `${cents ? ` What you had at stake was played out, and paid ${money(cents)}.` : ""} The whole game came to ${signedMoney(score)}.`;
}

/** @type {Record<string, ((notice: API.Notice) => Child[]) | undefined>} */
const sentences = {
  win: (n) => (n.prize ? [subject(n), ": You won ", quoted(n.prize), "!"] : [`Your tickets won ${money(n.cents ?? 0)} in `, subject(n), "."]),
  no_win: (n) => [subject(n), ": You did not win."],
  redrawn: (n) => [subject(n), ": You were drawn for ", quoted(n.prize), ", but that prize was redrawn", why(n.reason)],
  place: (n) => (n.seated
    ? [`You finished ${ordinal(n.place ?? 0)} of ${n.of} in `, el("a", { href: `/games/${n.game}` }, `your ${kindTitle(n.kind ?? "")} tournament`), "."]
    : [subject(n), " has closed. ", n.score !== undefined &&
      placeLine({ over: true, kind: n.kind ?? "", variant: n.variant ?? "" }, { you: { rank: n.place, score: n.score }, total: n.of ?? 0 })]),
  // Only the void of a single entry, or of one that was still in play, has a score.
  void: (n) => [n.contest && n.score !== undefined && "Your entry in ", subject(n, true), " was voided", why(n.reason), n.cents ? ` ${money(n.cents)} was returned to you.` : ""],
  idle_end: (n) => ["The house ended ", subject(n), " while you were away.", stakeLine(n)],
  ended: (n) => [n.contest ? "Staff ended your entry in " : "Staff ended ", subject(n), why(n.reason), stakeLine(n)],
  prize: (n) => (n.reranked
    ? ["The ranks in ", subject(n), ` have changed, so your prize has gone up by ${money(n.cents ?? 0)}.`]
    : [`You won a prize of ${money(n.cents ?? 0)} in `, subject(n), "."]),
  prize_lost: (n) => ["The ranks in ", subject(n), ` have changed, so ${money(n.cents ?? 0)} of your prize was taken back.`],
  disqualified: (n) => ["Staff disqualified your entry in ", subject(n), why(n.reason)],
  reinstated: (n) => ["Staff reinstated your entry in ", subject(n), why(n.reason)],
  credit: (n) => [`${money(n.cents ?? 0)} was added to your chips`, why(n.reason)],
  allowance: (n) => [`Your weekly allowance of ${money(n.cents ?? 0)} was added to your chips.`],
  debit: (n) => [`${money(n.cents ?? 0)} was taken from your chips`, why(n.reason)],
};

/** @type {API.AccountEvent["unread"]} */
let unread = { items: [] };
/** The notices that this page has marked as read, which the stream may not have heard of yet. @type {Set<number>} */
const dismissed = new Set();

/** @param {API.NoticesRead} which */
async function markRead(which) {
  await send("POST", "/me/notices/read", which);
  for (const { id } of unread.items) if (which.ids?.includes(id) || id <= (which.through ?? 0)) dismissed.add(id);
  await draw();
}

/**
 * Whether the page is about a notice's game or contest, and so tells of it in its own way.
 * @param {API.Notice} notice
 */
const isToldHere = ({ game, contest, type }) => (contest && type !== "prize_lost" && location.pathname === `/contests/${contest}`) ||
  (game && (document.querySelector(`.felt[data-game="${game}"]`) || location.pathname === `/raffles/${game}` || ((type !== "place" || !contest) && location.href.includes(game))));

/** A notice that the page itself tells is read once somebody is known to be looking. */
function markToldHere() {
  const ids = unread.items.filter((notice) => isToldHere(notice) && !dismissed.has(notice.id)).map(({ id }) => id);
  for (const id of ids) dismissed.add(id);
  if (ids.length > 0) send("POST", "/me/notices/read", { ids }).catch(() => {});
}
addEventListener("pointerdown", markToldHere);
addEventListener("keydown", markToldHere);

/** @param {number} waiting */
function drawBell(waiting) {
  const label = waiting > 0 ? `${unread.next ? "More than " : ""}${several(waiting, "unread notice")}` : "";
  fill(heard, label);
  fill(bell, el("span", {}, waiting > 9 ? "9+" : waiting));
  bell.title = label;
  bell.setAttribute("aria-label", label);
  if (waiting === 0) {
    bell.remove();
    setOpen(false);
  } else if (!bell.isConnected) {
    byId("who").prepend(bell);
  }
}

const drawList = ifChanged((/** @type {API.Notice[]} */ notices) => {
  drawBell(notices.length);
  const more = notices.length - mostShown;
  refill(news,
    notices.slice(0, mostShown).map((notice) => el("div", { class: "panel row" },
      el("p", {}, ...sentences[notice.type]?.(notice) ?? [subject(notice, true)], " ", el("small", { class: "muted" }, when(notice.at))),
      actionButton("OK", { "data-key": "dismiss" }, () => markRead({ ids: [notice.id] })))),
    more > 0 && el("div", { class: "panel row" },
      el("p", { class: "muted" }, `${unread.next ? "More than " : ""}${more} earlier ${more === 1 && !unread.next ? "notice follows" : "notices follow"}.`),
      actionButton("Dismiss all", { "data-key": "dismiss-all" }, () => markRead({ through: unread.items[0].id }))));
});

const draw = () => drawList(unread.items.filter((notice) => !dismissed.has(notice.id) && !isToldHere(notice)));

/**
 * @param {API.AccountEvent["unread"]} now
 * @param {boolean} justOpened The page has just been opened, so its player is looking.
 */
export function showNotices(now, justOpened) {
  unread = now;
  if (justOpened) markToldHere();
  return draw();
}
