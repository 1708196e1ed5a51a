// The Blackjack board. It acts a move out fact by fact, so that nothing is known before its card is down.

import { beat, el, fill, motion, notice } from "/assets/dom.js";
import { money, roundMoney, signedMoney } from "/assets/format.js";
import { Cloth, remarkOn } from "./cloth.js";
import { Controls } from "./controls.js";
import { dealtFrom } from "./dealt.js";
import { after, transfer } from "./round.js";
import { tableOf, tables } from "./rules.js";
import { dealerInWords, handInWords, netInWords } from "./words.js";

/** @import { Game, GameEvent } from "/assets/api.js" */
/** @import { BoardModule, Dealt, Scene } from "/assets/board.js" */
/** @import { Chance } from "/assets/fair.js" */
/** @typedef {Scene<API.BlackjackView, API.BlackjackFact>} BlackjackScene */

export { rules } from "./rules.js";
export { say } from "./words.js";

/** @type {BoardModule["options"]} */
export const options = {
  table: {
    label: "Table",
    choices: { classic: "Classic: one deck, no splits", vegas: "Vegas: six decks, split and surrender", vegas_h17: "Vegas, dealer hits soft 17" },
  },
};

/** @param {string} name */
export const variant = (name) => ({ classic: "Classic table", vegas: "Vegas table", vegas_h17: "Vegas table, dealer hits soft 17" })[name] ?? name;

/** @param {Pick<API.BlackjackView, "phase">} view */
export const hasStake = ({ phase }) => phase === "insurance" || phase === "playing";

export const unranked = "So is one without a round. The score is what the purse has gained or lost when the shoe ends, or when you end your entry.";

/**
 * @param {API.BlackjackView} view
 * @param {boolean} [entry]
 */
export function leaving({ phase, hands, net }, entry) {
  if (!hasStake({ phase })) {
    return `No hand is in play, so leaving costs nothing. ${entry ? `Your score is ${signedMoney(net)}.` : "The next game has a new shoe."}`;
  }
  const declined = phase === "insurance" ? "declines insurance and " : "";
  const stake = roundMoney(hands.reduce((cents, hand) => cents + hand.bet, 0));
  return `Leaving ${declined}stands on your cards as they are. The dealer plays on, and the ${stake} that you have bet is settled as usual.`;
}

/**
 * @param {Chance} chance
 * @param {Game} game
 * @param {GameEvent<API.BlackjackFact>[]} frames
 * @returns {Promise<Dealt>}
 */
export const derive = (chance, game, frames) => dealtFrom(chance, tableOf(game).decks, frames.flatMap((frame) => frame.facts));

/**
 * The table in words, for those who cannot see it.
 * @param {BlackjackScene} scene
 */
function describe({ view, facts, balance, entry }) {
  const split = view.hands.length > 1;
  return [
    ...view.hands.map((hand, at) => `${split ? `Hand ${at + 1}` : "Player"}: ${handInWords(hand)}`),
    view.hands.length > 0 ? dealerInWords(view.dealer) : "No cards have been dealt yet.",
    remarkOn(facts),
    view.phase === "playing" ? split && `Hand ${view.active + 1} to play.` : `${entry ? "Purse" : "Funds"} ${money(balance)}.`,
  ].filter(Boolean).join(" ");
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const cloth = new Cloth();
  const controls = table && new Controls(table, press);
  const spoken = el("p", { class: "unseen", role: "status" });
  fill(felt, el("div", { class: "blackjack" }, cloth.node, controls?.node, spoken));

  /** @type {BlackjackScene | undefined} */
  let last;
  /** Whether this board has a move under way. Another tab may be watching, and only one may start the next shoe. */
  let moving = false;
  /** The scene that ended a shoe, until the next shoe is drawn. @type {BlackjackScene | undefined} */
  let endOfShoe;

  /**
   * Hides the controls until the server has answered, so that nobody chooses for cards that they have not seen.
   * @param {() => Promise<unknown>} action
   * @param {string} doing
   */
  async function press(action, doing) {
    moving = true;
    controls?.wait(doing);
    try {
      await action();
      if (endOfShoe) await table?.again();
    } finally {
      // If the next shoe did not come, this gives the player a button to ask for it.
      if (last) controls?.offer(last);
      [moving, endOfShoe] = [false, undefined];
    }
  }

  /**
   * @param {API.BlackjackView} view Before the scene's facts.
   * @param {BlackjackScene} scene
   */
  async function actOut(view, { facts, balance }) {
    controls?.wait("Dealing…");
    let funds = facts.reduce((cents, fact) => cents - transfer(fact), balance);
    for (const fact of facts) {
      view = after(view, fact);
      funds += transfer(fact);
      table?.showFunds(funds);
      await cloth.act(fact, view, funds);
    }
  }

  /**
   * Brings in a new shoe. The old one's last hand stays on the table until the next bet.
   * @param {BlackjackScene} old
   * @param {BlackjackScene} scene
   */
  async function changeShoe(old, scene) {
    const view = { ...old.view, cards_left: scene.view.cards_left };
    cloth.show(view, scene.balance, remarkOn(old.facts));
    notice(`That shoe is over. ${netInWords(old.view.net)}`, 8000);
    await cloth.shuffle();
    cloth.show(view, scene.balance, remarkOn(old.facts) ?? "A new shoe is shuffled");
    spoken.append(" A new shoe is shuffled.");
  }

  return {
    /** @param {BlackjackScene} scene */
    async draw(scene) {
      const before = last, old = endOfShoe;
      [last, endOfShoe] = [scene, undefined];
      cloth.fundsName = scene.entry ? "Purse" : "Funds";
      if (old && scene.view.phase === "betting") {
        await changeShoe(old, scene);
      } else {
        if (scene.animate && before?.id === scene.id && motion()) await actOut(before.view, scene);
        cloth.show(scene.view, scene.balance, remarkOn(scene.facts));
        fill(spoken, describe(scene));
      }
      // The shoe after a practice shoe or an entry is played for real chips, so the player must ask for it.
      if (moving && scene.over && scene.animate && !scene.practice && !scene.entry && scene.view.cards_left < tables[scene.view.table].cut) {
        endOfShoe = scene;
        controls?.wait("Shuffling…");
        await beat(500);
      } else if (!moving) {
        controls?.offer(scene);
      }
    },
    point: (move) => controls?.point(move),
  };
}
