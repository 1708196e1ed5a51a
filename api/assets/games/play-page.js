// The page at which a game is played: /play/KIND, or /draws/ID for a public draw.

import { get, ifProblem, Problem } from "/assets/api.js";
import { boardModule, loadBoard } from "/assets/board.js";
import { catalog, gameTitle } from "/assets/catalog.js";
import { houseNow } from "/assets/clock.js";
import { byId, el, fill, notice, refill, setTitle } from "/assets/dom.js";
import { endedForLength } from "/assets/game-length.js";
import { replacePage } from "../actions.js";
import { showDeadEnd } from "../dead-end.js";
import { entryTable } from "../contests/entry.js";
import { leaveFundsToTable, liveGames, onAccountChanged, onPlayerRead, playerOrNewGuest, showFunds, whoAmI } from "../me.js";
import { chooseGame, lastChosen, optionsOf } from "./new-game.js";
import { practiceBadge, practiceOf } from "./practice.js";
import { recoveryOffer } from "../account/recovery.js";
import { showRules } from "./rules.js";
import { Sitting } from "./sitting.js";
import { stakeOutcome } from "./stakes.js";

/** @import { Frame, Game } from "/assets/api.js" */
/** @import { GameRequest } from "./sitting.js" */

const [, section, name] = location.pathname.split("/");
const gameId = section === "draws" ? name : new URLSearchParams(location.search).get("game");
const wanted = gameId && (await get(`/games/${encodeURIComponent(gameId)}`).catch(() => null));
const kind = catalog.find((listed) => listed.kind === (section === "draws" ? /** @type {Game | null} */ (wanted)?.kind : name));
const home = kind?.house_only && (await boardModule(kind.kind)).home;
const owner = /** @type {Game | null} */ (wanted)?.player;
// Another's game is watched in its replay, which says whose it is.
if (owner && owner !== (await whoAmI())?.id) await replacePage(`/games/${gameId}`);
if (owner && section === "draws") await replacePage(`/play/${kind?.kind}?game=${gameId}`);
/** Someone who cannot be seated may still watch a public draw. No guest is made if the page is about to redirect. */
const player = home || (kind?.house_only && !wanted)
  ? new Problem(403, { detail: "Only staff open this game." })
  : await whoAmI() ?? await joinToPlay().catch(ifProblem((error) => error));

/** A visitor becomes a guest only where there is something to play, and not by looking at a game that is past. */
async function joinToPlay() {
  const game = /** @type {Game<{closes_at?: string}> | null} */ (wanted);
  const isPast = game && (game.over || Date.parse(game.view.closes_at ?? "") <= await houseNow());
  return isPast ? undefined : playerOrNewGuest();
}

if (home) {
  location.replace(gameId ? `${home}/${encodeURIComponent(gameId)}${location.hash}` : home);
} else if (player instanceof Problem && section === "play") {
  showDeadEnd(player.message);
} else if (kind?.seats) {
  location.replace(`/tables/${gameId}`);
} else if (kind) {
  await showTable(kind).catch(ifProblem((error) => showDeadEnd(error.message)));
} else {
  showDeadEnd("There is no such game.");
}

/** @param {API.GameKind} kind */
async function showTable(kind) {
  const module = await loadBoard(kind.kind);
  const bar = el("div", { class: "row toolbar" });
  const felt = el("section", { class: "felt", "aria-label": kind.title, "aria-busy": true });
  const after = el("p", { class: "row centred muted", id: "last-game" });
  const hint = el("p", { class: "hint", id: "hint", role: "status" });
  const hintButton = el("button", { class: "quiet", "data-key": "hint", onclick: showHint }, "Hint");
  const ending = el("p", { class: "panel amber", id: "ending", role: "alert" });
  const leftGameNote = el("p", { class: "panel", id: "farewell", role: "status" });
  const countingNote = el("p", { class: "centred muted", id: "counting" });
  const offer = el("div", { class: "offer-place" });
  setTitle(kind.title);

  const sitting = new Sitting(kind.kind, felt, { onShown, onEnded, onLeft, onTooLate });
  const seated = player !== undefined && !(player instanceof Problem);
  const linked = /** @type {Game | null} */ (wanted);
  const entry = linked?.contest && linked.kind === kind.kind
    ? await entryTable(linked.contest, sitting, module, seated && linked.player === player.id) : undefined;
  fill(byId("page"), bar, entry?.bar, entry?.result, felt, hint, after, offer);
  /** The practice that the player last chose, which holds for the next deal too. @type {GameRequest["practice"]} */
  let practice;
  const choose = () => chooseGame(kind, module, sitting.game, Boolean(practice), async (request) => {
    await sitting.start(request);
    practice = request.practice;
  });
  sitting.board = module.mount(felt, {
    play,
    refill: sitting.refill,
    choose,
    again: () => sitting.start({ options: sitting.game?.options, practice }),
    async sameDeal() {
      await sitting.startFromSeeds(async ({ id, options, fairness }) => ({
        options, client_seed: fairness.client_seed, practice: { deck: (await practiceOf(id))?.deck, server_seed: fairness.server_seed },
      }));
      if (sitting.game?.practice) tellOfCounting("You have seen this deal, so it is for practice, and counts in no statistic and on no leaderboard.");
    },
    showFunds: (cents) => showFunds(cents, sitting.game),
    ...entry?.acts,
  });

  leaveFundsToTable();
  onPlayerRead(({ balance }) => sitting.heedBalance(balance));
  const earlier = liveGames().map(({ id }) => id);
  onAccountChanged(() => {
    const started = liveGames().find((game) => game.kind === kind.kind && game.player && !game.contest && !earlier.includes(game.id));
    if (started && section === "play" && !entry) sitting.catchUp(started.id);
  });

  /** @type {Sitting["play"]} */
  async function play(move, how) {
    const before = sitting.game;
    const made = await sitting.play(move, how);
    if (made && before && !before.practice && module.unranks?.(move, /** @type {never} */ (before.view))) {
      tellOfCounting(`With that ${move.type}, this game no longer counts on any leaderboard. The next one will.`);
    }
    return made;
  }

  /** @param {string} text */
  function tellOfCounting(text) {
    notice(text, 6000);
    felt.after(fill(countingNote, text));
  }

  async function showHint() {
    const game = sitting.game;
    if (!game) return;
    fill(hint, "Thinking…");
    const advice = await /** @type {Promise<API.Advice>} */ (get(`/games/${game.id}/advice`))
      .catch((error) => ({ version: game.version, move: undefined, why: error.message }));
    if (sitting.game?.id !== game.id || sitting.game.version !== advice.version) return;
    fill(hint, advice.why);
    if (advice.move) sitting.board?.point?.(advice.move);
    hint.scrollIntoView({ block: "nearest" });
    felt.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Says why a game has stopped, if that was not its player's doing.
   * @param {Frame} frame
   */
  async function onEnded({ type, by, move, reason, version }) {
    const game = sitting.game;
    if (entry) return;
    if (type === "voided") return void felt.before(fill(ending, `This game was voided: “${reason}”`));
    if (!game || move?.type !== "leave" || !(reason || by === "house")) return;
    const cause = endedForLength({ version }) ? "it had reached the most moves allowed" : "nobody had moved for too long";
    felt.before(fill(ending, reason ? `Staff ended this game: “${reason}”` : `The house ended this game, as ${cause}.`));
    if (kind.chips && version > 2) ending.append(" ", await stakeOutcome({ id: game.id, version }, module));
  }

  function onTooLate() {
    const note = el("p", { class: "panel amber", id: "too-late", role: "alert" }, "Sales for this draw had closed, so nothing was bought or charged.");
    document.getElementById(note.id)?.remove();
    felt.before(note);
    note.scrollIntoView({ block: "nearest" });
  }

  /** @param {Game} game */
  async function onLeft(game) {
    if (!kind.chips || game.version <= 2) return;
    const outcome = `You left your last game. ${await stakeOutcome(game, module)}`;
    // The line that stays is under the table, where it moves no control, and a phone shows it only after a scroll.
    notice(outcome, 6000);
    felt.after(fill(leftGameNote, outcome, " ", el("a", { href: `/games/${game.id}` }, "See how it ended")));
  }

  let offered = false;
  /** Offers a recovery code between games and under the table, so that the offer interrupts nothing. */
  async function offerRecovery() {
    if (offered) return;
    offered = true;
    const now = await whoAmI();
    if (now) fill(offer, await recoveryOffer(now));
  }

  let shown = "";
  /** @param {Game} game */
  function onShown(game) {
    fill(hint);
    hintButton.disabled = game.over;
    if (game.over) entry?.endButton.remove();
    if (game.over) entry?.onOver();
    fill(after, game.over && !entry && ["That game's seed is now public.", el("a", { href: `/games/${game.id}` }, "Replay, review and check it")]);
    if (game.version > 1) leftGameNote.remove();
    if (game.over && game.player) offerRecovery();
    if (game.id === shown) return;
    if (shown && section === "play") history.replaceState(history.state, "", location.pathname);
    shown = game.id;
    ending.remove();
    countingNote.remove();
    refill(bar,
      el("h1", {}, gameTitle(game), " ", game.practice && practiceBadge()),
      kind.advice && hintButton,
      el("button", { class: "quiet", "data-key": "rules", onclick: () => showRules(kind, module, sitting.game) }, "Rules"),
      entry ? !game.over && entry.endButton : game.player && el("button", { class: "quiet", "data-key": "new-game", onclick: choose }, "New game"));
  }

  /** @param {{id: string, practice: boolean} | undefined} game */
  async function recallPractice(game) {
    if (game?.practice && (await practiceOf(game.id))?.winnable) practice = { winnable: true };
  }

  const [live, last] = seated && !linked ? await Promise.all([sitting.readOwnGames(), lastChosen(kind.kind)]) : [[]];
  const resumed = linked || (live.find(({ version }) => version > 1) ?? live[0]);
  if (resumed && resumed.kind === kind.kind) {
    await recallPractice(resumed);
    return sitting.resume(resumed.id);
  }
  const [options] = await Promise.all([optionsOf(last), recallPractice(last)]);
  await sitting.start({ practice, options });
}
