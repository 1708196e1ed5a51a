// The board of a shared Blackjack table. Others move all the time, so it shows each move at once and keeps the controls still.

import { doubleTapMs, el, fill, motion, sleep, termList } from "/assets/dom.js";
import { Controls } from "./controls.js";
import { rulesOf, tables } from "./rules.js";
import { SharedCloth } from "./shared-cloth.js";
import { asSoloView, mayBet, ownFacts, ownSeat } from "./shared-view.js";
import { announcement, whyIdle } from "./shared-words.js";
import { say as sayAlone } from "./words.js";

/** @import { Game, Move } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */
/** @import { SharedScene } from "./shared-view.js" */

export { derive } from "./shared-dealt.js";

/** @type {BoardModule["options"]} */
export const options = {
  table: { label: "Table", choices: { vegas: "Vegas: dealer stands on all 17s", vegas_h17: "Vegas, dealer hits soft 17" } },
  seats: { label: "Seats" },
  turn_seconds: { label: "Seconds for each decision" },
  listed: { label: "List it in the lobby, for anyone to join" },
};

/** @type {Record<string, string>} */
const tableMoves = { sit: "Sit down", leave: "Leave the table", time_out: "Time is up", resume: "Start the clock afresh" };

/** @param {Move} move */
export const say = (move) => tableMoves[move.type] ?? sayAlone(move);

/** @param {API.BlackjackTableView} view */
export function leaving({ phase, seats, you }) {
  const staked = phase !== "payout" && seats.find(({ seat }) => seat === you)?.hands.every((hand) => hand.result) !== true;
  return staked
    ? "Leaving frees your seat. A bet that you have made stays on the table: the house declines insurance and stands for you, and it is settled as usual."
    : "You have no bet on the table, so leaving costs nothing. It frees your seat.";
}

/** @param {Game} [game] */
export function rules(game) {
  const { table = "vegas", turn_seconds = 20 } = game?.options ?? {};
  return el("div", { class: "stack" },
    el("div", {}, el("h3", {}, "Playing together"), termList([
      ["A round", `It is dealt when everyone has bet, or ${turn_seconds} seconds after the first bet. Seats play in order, each against the dealer.`],
      ["The clock", `You have ${turn_seconds} seconds for each decision. After that the house declines insurance and stands for you.`],
      ["Your seat", "It is freed if you leave, or miss three rounds in a row. A bet that you leave behind is settled as usual."],
      ["The shuffle", "Everyone who sits before the first card adds a seed of their own to it."],
    ])),
    rulesOf(tables[String(table)]));
}

/**
 * The scene in the form that the one-player controls take, if the viewer has a choice to make.
 * @param {SharedScene} scene
 */
function choices(scene) {
  const own = ownSeat(scene);
  if (!own || scene.over || !(own.awaited || mayBet(scene.view, own))) return undefined;
  return { ...scene, view: asSoloView(scene.view, own) };
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const cloth = new SharedCloth(Boolean(table));
  const controls = table && new Controls(table, press, { repeat: true });
  const spoken = el("p", { class: "unseen", role: "status" });
  fill(felt, el("div", { class: "blackjack shared" }, cloth.node, controls?.node, spoken));

  /** @type {SharedScene | undefined} */
  let last;
  let moving = false;
  /** What the controls show. They are redrawn only when it changes, so that nobody's move takes a button from under a finger. */
  let offered = "";

  /** @param {SharedScene} scene */
  const offerIn = (scene) => (choices(scene) ? JSON.stringify([scene.moves, scene.balance]) : whyIdle(scene));

  /** @param {string} text */
  function wait(text) {
    offered = text;
    controls?.wait(text);
  }

  /** @param {SharedScene} scene */
  function offer(scene) {
    if (moving || offerIn(scene) === offered) return;
    offered = offerIn(scene);
    const open = choices(scene);
    if (open) controls?.offer(open);
    else controls?.wait(offered);
  }

  /** @param {() => Promise<unknown>} action */
  async function press(action) {
    moving = true;
    wait("One moment…");
    try {
      await action();
    } finally {
      moving = false;
      if (last) offer(last);
    }
  }

  return {
    /** @param {SharedScene} scene */
    async draw(scene) {
      const isNews = scene.id !== last?.id || scene.version !== last.version;
      last = scene;
      cloth.show(scene);
      const news = isNews && announcement(scene);
      if (news) fill(spoken, news);
      if (isNews && scene.animate) {
        const timedOut = table && ownFacts(scene).some(({ type }) => type === "timed_out");
        const deals = motion() && scene.facts.some(({ card }) => card);
        if (timedOut || (deals && offerIn(scene) !== offered)) wait(timedOut ? "Your time ran out." : "Dealing…");
        if (motion()) await cloth.act(scene.facts);
        // A press that comes just too late must not land on a bet.
        if (timedOut) await sleep(doubleTapMs);
      }
      offer(scene);
    },
    point: (move) => controls?.point(move),
  };
}
