// A contest's page: its rules, the button to enter, the standings and, after the close, the replays.

import { ifProblem } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { kindTitle } from "/assets/catalog.js";
import { byId, el, fill, refill, setTitle } from "/assets/dom.js";
import { entryCount } from "/assets/format.js";
import { keepFresh } from "/assets/live.js";
import { ranking } from "/assets/ranking.js";
import { scoreOf } from "/assets/scores.js";
import { openStream } from "/assets/stream.js";
import { actionButton } from "../actions.js";
import { showDeadEnd } from "../dead-end.js";
import { compare } from "./compare.js";
import { enter, practiseDeal, readContest, readTop } from "./contest.js";
import { afterTheClose, placeLine, voidLine } from "./outcome.js";
import { prizeList, terms } from "./terms.js";
import { timeLeft } from "./time-left.js";
import { readHouse, signInToEnter, whyShutOut } from "../house.js";
import { whoAmI } from "../me.js";

const id = location.pathname.split("/")[2];
const wanted = readContest(id);
const [player, house] = await Promise.all([whoAmI(), readHouse(), openStream(), wanted.catch(() => {})]);
const mayPlay = Boolean(player) || house.join === "open";

await wanted.then(show, ifProblem(({ message }) => showDeadEnd(message, "/contests", "See the contests")));

/** @param {API.Contest} contest */
function entryButton(contest) {
  const { kind, over, void_reason, yours } = contest;
  if (yours?.over) return el("a", { class: "button", "data-key": "own-replay", href: `/games/${yours.game}` }, "Your replay");
  if (over || void_reason || contest.scheduled) return null;
  if (yours) return el("a", { class: "button primary", "data-key": "resume", href: `/play/${kind}?game=${yours.game}` }, "Resume your entry");
  if (whyShutOut(house, contest, player)) return signInToEnter();
  return actionButton("Enter and play", { class: "primary", "data-key": "enter" }, () => enter(contest));
}

/**
 * @param {API.Contest} contest
 * @param {API.StandingList} top
 */
function summary(contest, top) {
  const { over, void_reason, stop_reason, yours, next, follows } = contest;
  const open = !over && !void_reason;
  const place = placeLine(contest, top);
  return [
    el("p", {}, timeLeft(contest), " ", el("span", { class: "muted" }, `${kindTitle(contest.kind)} · ${entryCount(contest.entries)}`)),
    void_reason && el("p", { class: "amber" }, voidLine(contest)),
    stop_reason && el("p", { class: "amber" }, `This is the last of its series, which was stopped: “${stop_reason}”`),
    contest.prizes && !void_reason && el("p", {}, "Prizes. ", prizeList(contest)),
    place && el("p", { id: "place" }, el("strong", {}, place)),
    open && !yours && el("p", {}, whyShutOut(house, contest, player) || "Everyone plays the same deal, once. Your one game starts as you enter."),
    open && yours?.over && el("p", { class: "muted" }, afterTheClose),
    open && contest.repeat && el("p", { class: "muted" }, "The next one opens as this one closes."),
    el("div", { class: "row" },
      next && el("a", { class: "button primary", "data-key": "next", href: `/contests/${next}` }, "The next contest"),
      entryButton(contest),
      over && mayPlay && actionButton("Same deal, for practice", { "data-key": "practise" }, () => practiseDeal(contest)),
      contest.season && el("a", { class: "button", href: `/seasons/${contest.season}`, "data-key": "season" }, "The season's table"),
      follows && el("a", { class: "button quiet", "data-key": "before", href: `/contests/${follows}` }, "The one before"),
      el("a", { class: "button quiet", "data-key": "all", href: "/contests" }, "All contests")),
  ];
}

/** @param {API.Contest} contest */
async function show(contest) {
  const module = await boardModule(contest.kind);
  const head = el("section", { class: "panel stack", id: "contest" });
  const pair = el("section", { class: "stack", id: "compare" });
  const rules = el("section", { class: "panel stack", id: "contest-rules" });
  const parts = el("div", { class: "tiles contest-parts" });
  const standings = ranking({
    path: `/contests/${id}/standings`,
    score: (line) => scoreOf(contest.kind, line.score, contest.variant),
    link: (line) => (contest.over || line.game === contest.yours?.game) && el("a", { href: `/games/${line.game}` }, "Replay"),
  });
  setTitle(contest.title);

  let shown = "";
  await keepFresh(async () => {
    const [latest, top] = await Promise.all([readContest(id), readTop(contest)]);
    contest = latest;
    const state = JSON.stringify([contest, top]);
    if (state === shown) return;
    refill(head, summary(contest, top));
    if (!shown || contest.over) fill(rules, terms(contest, module, house));
    await standings.reload();
    if (!shown) {
      fill(parts, el("section", { class: "panel stack", id: "standings" }, el("h2", {}, "Standings"), standings.node), rules);
      fill(byId("page"), el("h1", { class: "contest-name" }, el("bdi", {}, contest.title)), head, parts);
    }
    shown = state;
    const best = top.items.find((line) => line.rank && line.game !== top.you?.game);
    if (contest.over && top.you && best && !pair.isConnected) {
      parts.after(pair, rules);
      await compare(pair, contest, top.you, best);
    }
  }, ["contests", "names"]);
}
