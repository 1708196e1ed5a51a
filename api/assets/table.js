// The page at which a game is played: /play/KIND, or /draws/ID for a public draw.

import { get, getAll, Problem } from "../api.js";
import { loadBoard } from "../board.js";
import { catalog, gameTitle } from "../catalog.js";
import { byId, dialog, el, fill, refill, termList } from "../dom.js";
import { words } from "../format.js";
import { me, showFunds, whoAmI } from "./me.js";
import { chooseGame } from "./new-game.js";
import { recoveryOffer } from "./recovery.js";
import { Sitting } from "./sitting.js";
import { stakeOutcome } from "./stakes.js";

/** @import { Frame, Game, GameKind, GameSummary, List, Move } from "../api.js" */
/** @import { Wish } from "./sitting.js" */

const [, section, name] = location.pathname.split("/");
/** Someone who cannot be seated may still watch a public draw. */
const player = await me().catch((error) => {
  if (!(error instanceof Problem)) throw error;
  return error;
});
const named = section === "draws" ? name : new URLSearchParams(location.search).get("game");
const wanted = named && (await get(`/games/${encodeURIComponent(named)}`).catch(() => null));
const kind = catalog.find((entry) => entry.kind === (section === "draws" ? /** @type {Game | null} */ (wanted)?.kind : name));

if (player instanceof Problem && section === "play") {
  turnAway(player.message);
} else if (kind) {
  await sit(kind).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    turnAway(error.message);
  });
} else {
  turnAway("There is no such game.");
}

/** @param {string} why */
function turnAway(why) {
  fill(byId("page"), el("p", { class: "panel", role: "alert" }, why, " ", el("a", { href: "/" }, "See the tables")));
}

/** @param {GameKind} kind */
async function sit(kind) {
  const module = await loadBoard(kind.kind);
  const bar = el("div", { class: "row toolbar" });
  const felt = el("section", { class: "felt", "aria-label": kind.title, "aria-busy": true });
  const after = el("p", { class: "row centred muted", id: "last-game" });
  const hint = el("p", { class: "hint", id: "hint", role: "status" });
  const hintButton = el("button", { class: "quiet", "data-key": "hint", onclick: showHint }, "Hint");
  const ending = el("p", { class: "panel amber", id: "ending", role: "alert" });
  const farewell = el("p", { class: "panel", id: "farewell", role: "status" });
  const offer = el("div", { class: "offer-place" });
  fill(byId("page"), bar, felt, hint, after, offer);
  document.title = `${kind.title} · Baize`;

  const sitting = new Sitting(kind.kind, felt, { onShown, onEnded, onLeft });
  /** The practice that the player last chose, which holds for the next deal too. @type {Wish["practice"]} */
  let practice;
  const choose = () => chooseGame(kind, module, sitting.game, Boolean(practice), async (wish) => {
    await sitting.start(wish);
    practice = wish.practice;
  });
  sitting.board = module.mount(felt, {
    play: sitting.play,
    refill: sitting.refill,
    choose,
    again: () => sitting.start({ options: sitting.game?.options, practice }),
    async sameDeal() {
      // A practice game may have stacked its deck, which only its first event says.
      const { items } = /** @type {List<{line: string}>} */ (await get(`/games/${sitting.game?.id}/replay`, { limit: 1, raw: true }));
      const deck = JSON.parse(items[0].line).practice?.deck;
      await sitting.startFromSeeds((left) => ({
        options: left.options, client_seed: left.fairness.client_seed, practice: { deck, server_seed: left.fairness.server_seed },
      }));
    },
    showFunds: (cents) => showFunds(cents, sitting.game?.practice),
  });

  async function showRules() {
    const plain = () => termList(kind.moves.map((move) => [words(move.type), move.summary]));
    dialog("Rules and odds", el("p", {}, kind.summary), module.rules ? await module.rules(/** @type {never} */ (sitting.game)) : plain());
  }

  async function showHint() {
    const game = sitting.game;
    if (!game) return;
    fill(hint, "Thinking…");
    const advice = await /** @type {Promise<{version: number, move?: Move, why: string}>} */ (get(`/games/${game.id}/advice`))
      .catch((error) => ({ version: game.version, move: undefined, why: error.message }));
    if (sitting.game?.id !== game.id || sitting.game.version !== advice.version) return;
    fill(hint, advice.why);
    if (advice.move) sitting.board?.point?.(advice.move);
    felt.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Says why a game has stopped, if that was not its player's doing.
   * @param {Frame} frame
   */
  function onEnded({ type, by, move, reason }) {
    if (type === "voided") felt.before(fill(ending, `This game was voided: “${reason}”`));
    else if (reason && move?.type === "leave") felt.before(fill(ending, `Staff ended this game: “${reason}”`));
    else if (by === "house" && move?.type === "leave") felt.before(fill(ending, "The house ended this game, as nobody had moved for too long."));
  }

  /** @param {Game} game */
  async function onLeft(game) {
    if (!kind.chips || game.version <= 2) return;
    felt.after(fill(farewell, `You left your last game. ${await stakeOutcome(game)} `, el("a", { href: `/games/${game.id}` }, "See how it ended")));
  }

  let offered = false;
  /** Comes between games, and under the table, so that it interrupts nothing. */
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
    fill(after, game.over && ["That game's seed is now public.", el("a", { href: `/games/${game.id}` }, "Replay, review and check it")]);
    if (game.version > 1) farewell.remove();
    if (game.over && game.player) offerRecovery();
    if (game.id === shown) return;
    if (shown && section === "play") history.replaceState(null, "", location.pathname);
    shown = game.id;
    ending.remove();
    refill(bar,
      el("h1", {}, gameTitle(game), " ", game.practice && el("span", { class: "badge amber" }, "Practice")),
      kind.advice && hintButton,
      el("button", { class: "quiet", "data-key": "rules", onclick: showRules }, "Rules"),
      game.player && el("button", { class: "quiet", "data-key": "new-game", onclick: choose }, "New game"));
  }

  const live = player instanceof Problem ? [] : /** @type {GameSummary[]} */ (await getAll("/games", { kind: kind.kind, over: false }));
  const resumed = /** @type {Game | null} */ (wanted) || live.find((game) => "id" in player && game.player === player.id);
  await (resumed && resumed.kind === kind.kind ? sitting.resume(resumed.id) : sitting.start({}));
}
