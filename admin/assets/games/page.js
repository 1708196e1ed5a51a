// One game: whether it was dealt honestly, and what happened in it.

import { get, ifProblem, prefix } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { gameTitle, isHouseOnly, isSealed } from "/assets/catalog.js";
import { dataTable, el, fill, refill, setTitle, termList } from "/assets/dom.js";
import { fieldName, fieldValue, money, ordinal } from "/assets/format.js";
import { publicLink } from "/assets/modules.js";
import { param } from "/assets/place.js";
import { mountReplay } from "/assets/replay.js";
import { viewpoint } from "/assets/replay/viewpoint.js";
import { showReview } from "/assets/review.js";
import { scoreOf } from "/assets/scores.js";
import { seedRows } from "/assets/seeds.js";
import { sentence, verdictLine, verdictPanel, verdictTone } from "/assets/verdict.js";
import { lookUpContest } from "../contests/words.js";
import { linkField } from "../link-panel.js";
import { gameButtons } from "./acts.js";
import { getAccount, lookUpName, playerLink } from "../players/names.js";
import { playerPicker } from "../players/picker.js";
import { seasonLine } from "../seasons/tournaments.js";
import { openPage, pageId, resultBadge } from "../staff.js";

/** @import { Game } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */
/** @import { Leaf } from "/assets/dom.js" */
/** @import { Mark } from "/assets/replay.js" */

/**
 * @param {Game} game
 * @param {BoardModule} module
 */
const optionRows = ({ id, options }, module) => Object.entries(options).flatMap(([name, value]) => {
  const { cents, onlyWith } = module.options?.[name] ?? {};
  if (onlyWith && !options[onlyWith]) return [];
  return module.optionRows?.(name, /** @type {never} */ (value), id) ?? [[fieldName(name), cents ? money(Number(value)) : fieldValue(name, value)]];
});

/**
 * @param {Game} game
 * @param {Leaf[][]} options
 */
const particulars = ({ id, kind, fairness, contest, players }, options) => [
  el("h2", {}, "Particulars"),
  termList([
    ["Game", el("code", {}, id)], ...options, ...seedRows(fairness, { contest: Boolean(contest), table: Boolean(players), sealed: isSealed(kind) }),
  ]),
  el("p", { class: "muted" }, "Anyone can check the proof, without this server, with ", el("code", {}, "baize verify"), "."),
  el("div", { class: "finder" }, linkField("The replay, to send to its players", publicLink(`/games/${id}`))),
];

/**
 * What it means that a game's checks passed.
 * @param {Game} game
 */
function passedMeaning(game) {
  if (game.practice) return "The rules were kept. This was practice: its deal may have been chosen, and no chips moved.";
  if (isSealed(game.kind)) return "Every move was legal, every card that was shown fits its sealed deck, and every payment follows from the rules.";
  return "Every move was legal, and every card, ball and payment follows from the seeds and the rules.";
}

/**
 * @param {string} player
 * @param {number} version
 */
const seenBy = (player, version) => `?${new URLSearchParams({ player })}#v=${version}`;

/**
 * All that staff see of an entry while its contest is open.
 * @param {HTMLElement} page
 * @param {API.GameSummary} entry
 * @param {string} contest
 */
async function showSecretEntry(page, entry, contest) {
  const player = await getAccount(entry.player ?? "");
  fill(page,
    el("div", { class: "row heading" },
      el("div", { class: "titled" },
        el("h1", {}, gameTitle(entry), " ", resultBadge(entry)),
        el("p", { class: "muted" }, "Played by ", playerLink(player.name, player.id, "player"))),
      gameButtons(entry, async () => showSecretEntry(page, await get(`/admin/games/${pageId}`), contest))),
    el("p", { class: "ruling", id: "ruling" }, "An entry in ", lookUpContest(contest),
      ". Its cards, replay and audit are secret from staff too until the contest closes, since everyone has the same deal."));
}

await openPage(async (page) => {
  const path = `/games/${pageId}`;
  const summary = /** @type {API.GameSummary} */ (await get(`/admin${path}`));
  const contest = summary.contest && /** @type {API.Contest} */ (await get(`/contests/${summary.contest}`));
  if (contest && !contest.over) return showSecretEntry(page, summary, contest.id);
  const whose = summary.player ?? param("player");
  const [opened, player, module] = await Promise.all([/** @type {Promise<Game>} */ (get(path)), whose ? getAccount(whose) : null, boardModule(summary.kind)]);
  viewpoint.player = opened.player ? "" : whose;
  viewpoint.name = (id) => (opened.player ? lookUpName(id, `/admin/players/${id}`) : lookUpName(id, seenBy(id, version)));
  let { version } = opened;
  const title = gameTitle(opened);
  setTitle(`${title} · Admin`);

  const heading = el("div", { class: "row heading" });
  const ruling = el("p", { class: "ruling", id: "ruling", role: "status" }, "Checking this game…");
  const [viewer, review] = [el("div"), el("div")];
  const sitters = el("section", { class: "panel", id: "players" });
  const isTournament = Boolean(opened.tournament);
  const season = el("div", { class: "panel row", id: "season" });
  const verdictPlace = el("div", { id: "verdict" });
  const details = el("section", { class: "panel particulars" });
  fill(page, heading, ruling, isTournament && season, opened.players ? sitters : !opened.player && !isHouseOnly(opened.kind) && ticketFinder(), viewer, review, el("div", { class: "two-to-one" }, verdictPlace, details));

  function ticketFinder() {
    const picker = playerPicker("Show one player's tickets", async (id) => {
      const latest = /** @type {Game} */ (await get(path));
      location.assign(seenBy(id, latest.version));
    });
    return el("section", { class: "panel finder" }, picker);
  }

  /** @param {Game} game */
  async function describe(game) {
    ({ version } = game);
    refill(heading,
      el("div", { class: "titled" },
        el("h1", {}, title, " ", resultBadge(game), " ", game.practice && el("span", { class: "badge amber" }, "Practice")),
        player && el("p", { class: "muted" }, game.player ? "Played by " : game.players ? "As seen by " : "With the tickets of ", playerLink(player.name, player.id, "player")),
        game.contest && el("p", { class: "muted" }, "An entry in ", lookUpContest(game.contest), ". It is played from a purse of its own, not from the wallet.")),
      el("a", { class: "button", href: `${prefix}${path}/proof`, download: true, "data-key": "proof" }, "Download the proof"),
      gameButtons({ ...game, seated: Boolean(game.players) }, refresh));
    fill(details, ...particulars(game, optionRows(game, module)));
    refill(sitters, el("h2", {}, "Players"), dataTable([
      ["Player", (sitter) => playerLink(sitter.name, sitter.player)],
      ["Seat", (sitter) => sitter.seat ?? "Left"],
      isTournament ? ["Place", ({ place }) => place && ordinal(place), "number"] : ["Score", (sitter) => scoreOf(game.kind, sitter.score), "number"],
      ["View", (sitter) => el("a", { href: seenBy(sitter.player, version) }, "As this player"), "number"],
    ], game.players ?? []));
    if (isTournament) refill(season, await seasonLine(game, refresh));
  }

  /** @param {Game} game */
  async function showAudit(game) {
    const verdict = await /** @type {Promise<API.Verdict>} */ (get(`${path}/audit`)).catch(ifProblem((error) => {
      fill(ruling, `This game could not be checked. ${error.message}`);
    }));
    if (!verdict) return;
    ruling.dataset.tone = verdictTone(verdict);
    fill(ruling, el("strong", {}, verdictLine(verdict)), " ",
      verdict.ok ? [!verdict.incomplete && passedMeaning(game), verdict.assurance_detail].filter(Boolean).join(" ") : sentence(verdict.checks[0].detail), " ",
      el("a", { href: "#verdict" }, "The full verdict"));
    fill(verdictPlace, verdictPanel(verdict));
    const { goTo, mark } = await replay;
    // Advice on a game that fails its audit would be beside the point.
    await mark(verdict.ok ? await showReview(review, game, goTo) : await faults(verdict));
  }

  /** @param {API.Verdict} verdict */
  async function faults(verdict) {
    const { versionAt } = await replay;
    /** @type {Mark[]} */
    const marks = [];
    for (const { ok, seq, detail } of verdict.checks) {
      const version = !ok && seq && await versionAt(seq);
      if (version) marks.push({ version, tone: "bad", text: detail });
    }
    return marks;
  }

  async function refresh() {
    const game = /** @type {Game} */ (await get(path));
    await describe(game);
    await showAudit(game);
  }

  await describe(opened);
  const replay = mountReplay(viewer, opened, { raw: true, onOver: refresh });
  await Promise.all([replay, showAudit(opened)]);
});
