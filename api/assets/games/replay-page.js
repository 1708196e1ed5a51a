// A game's replay and its checks, for its player or for anyone who is sent the link.

import { awaitsClose, get, getEvents, prefix } from "/assets/api.js";
import { buildAssurance } from "/assets/assurance.js";
import { boardModule } from "/assets/board.js";
import { gameTitle, isSealed } from "/assets/catalog.js";
import { byId, el, fill, refill, termList, whileBusy } from "/assets/dom.js";
import { when } from "/assets/format.js";
import { keepFresh } from "/assets/live.js";
import { nameWithTag, tagOf } from "/assets/names.js";
import { mountReplay } from "/assets/replay.js";
import { showReview } from "/assets/review.js";
import { seedRows } from "/assets/seeds.js";
import { verdictPanel } from "/assets/verdict.js";
import { checkGame, isPublic } from "./check.js";
import { contestLink, readContest } from "../contests/contest.js";
import { afterTheClose, voidLine } from "../contests/outcome.js";
import { whoAmI } from "../me.js";
import { practiceBadge } from "./practice.js";
import { ownResult, scoreList } from "../tables/next.js";

/** @import { Game } from "/assets/api.js" */

const wanted = get(`/games/${location.pathname.split("/")[2]}`);
const [player] = await Promise.all([whoAmI(), wanted.catch(() => {})]);
await wanted.then(
  (game) => show(/** @type {Game} */ (game)),
  (error) => fill(byId("page"), el("p", { class: "panel" }, error.message)));

/** @param {Game} game */
async function show(game) {
  const [viewer, review] = [el("div"), el("div", { "aria-busy": true })];
  const seeds = fairness(game);
  const { home } = await boardModule(game.kind);
  const untouched = game.over && !game.players && game.version === 2 && (await getEvents(game.id, { from: 2 }))[0].move?.type === "leave";
  fill(byId("page"),
    el("div", { class: "row toolbar" },
      el("h1", {}, gameTitle(game), " ", game.practice && practiceBadge()),
      home ? el("a", { href: `${home}/${game.id}`, "data-key": "own-page" }, "Go to its page") : el("span", { class: "muted wide-only" }, when(game.at))),
    game.player && game.player !== player?.id && el("p", { id: "whose" }, "Played by ", el("strong", {}, nameWithTag(game.name ?? `Player ${tagOf(game.player)}`, game.player)), "."),
    game.contest && await entryNote(game, game.contest),
    untouched && el("p", { class: "panel", id: "untouched" }, "Not played: this game was left before any move. It counts in no statistic and on no leaderboard."),
    viewer, game.players && players(game), review, seeds,
    player && (!game.player || game.player === player.id) && el("p", { class: "muted", id: "sharing" },
      awaitsClose(game) ? "Nobody else can open this page until the contest closes." :
      "Before you share this page: whoever opens it sees your player id, your name at a table or in a ranked game, and your balance. A finished game of your own needs only its link."));
  async function onOver() {
    review.ariaBusy = "true";
    try {
      const ended = /** @type {Game} */ (await get(`/games/${game.id}`));
      seeds.replaceWith(fairness(ended));
      await mark(await showReview(review, ended, goTo));
    } finally {
      review.ariaBusy = "false";
    }
  }
  const { goTo, mark } = await mountReplay(viewer, game, { onOver });
  await showReview(review, game, goTo).then(mark).finally(() => (review.ariaBusy = "false"));
}

/**
 * @param {Game} game
 * @param {string} id The id of its contest.
 */
async function entryNote(game, id) {
  const note = el("p", { class: "panel", id: "entry" });
  await keepFresh(async () => {
    const contest = await readContest(id);
    // The close changes most of this page, so it is reloaded. The address keeps the move that is shown.
    if (contest.over && awaitsClose(game)) location.reload();
    refill(note, "An entry in the contest ", contestLink(contest), ". ", contest.void_reason ? voidLine(contest) : awaitsClose(game) && afterTheClose);
  }, ["contests"]);
  return note;
}

/** @param {Game} game */
function players(game) {
  return el("section", { class: "panel stack", id: "players" },
    el("div", { class: "row" }, el("h2", {}, ownResult(game) || "Players"), el("a", { class: "button", href: `/tables/${game.id}` }, "Go to the table")),
    scoreList(game));
}

/** @param {Game} game */
function fairness(game) {
  const result = el("div", { class: "stack", "aria-live": "polite" });
  const assurance = isPublic(game) && game.result !== "voided" && buildAssurance();
  if (assurance) assurance.show(game.id, game.over ? "over" : "open");
  async function check() {
    const [findings, verdict] = await Promise.all([checkGame(game), get(`/games/${game.id}/audit`)]);
    if (assurance) assurance.node.remove(); // the verdict says it
    fill(result,
      el("h3", {}, "In this browser"),
      el("ul", { class: "findings" }, findings.map(({ ok, text }) => el("li", {},
        el("span", { class: `badge ${ok ? "good" : ok === false ? "bad" : "amber"}` }, ok ? "Passed" : ok === false ? "Failed" : "Not shown"), " ", text))),
      el("h3", {}, "The server's own audit"), verdictPanel(/** @type {never} */ (verdict)));
  }
  return el("section", { class: "panel stack" },
    el("h2", {}, "Was it fair?"),
    assurance && assurance.node,
    termList(seedRows(game.fairness, { contest: Boolean(game.contest), table: Boolean(game.players), sealed: isSealed(game.kind) })),
    !awaitsClose(game) && el("div", { class: "row" },
      (game.over || isSealed(game.kind)) && el("button", { class: "primary", "data-key": "check", onclick: () => whileBusy(result, check) }, "Check this game"),
      el("a", { class: "button", href: `${prefix}/games/${game.id}/proof`, download: true }, "Download the proof")),
    result);
}
