// The Klondike board.

import { card } from "/assets/cards.js";
import { beat, el, fill, motion } from "/assets/dom.js";
import { cascade } from "./cascade.js";
import { Cloth } from "./cloth.js";
import { playByKeyboard } from "./keyboard.js";
import { controls, plaque, scoreboard } from "./panel.js";
import { playByPointer } from "./pointer.js";
import { narrate } from "./words.js";

export { derive } from "./derive.js";
export { leaving, options, rules, say, score, variant, unranked, unranks } from "./words.js";

/** @import { BoardModule, Table } from "/assets/board.js" */
/** @import { Player, Scene } from "./piles.js" */

/**
 * Queues presses, since a player is quicker than a network. Each chooses its move only once those ahead of it are answered.
 * @param {Table} table
 * @param {Player["scene"]} current
 * @returns {Player["act"]}
 */
function moveQueue(table, current) {
  let queue = Promise.resolve();
  // A refusal means that the cards are not as the player thought, so what waits behind it is dropped.
  let refusals = 0;
  return (chooseMove) => {
    const [game, refusalsThen] = [current()?.id, refusals];
    const done = queue.then(async () => {
      const scene = current();
      const move = scene && scene.id === game && refusals === refusalsThen && chooseMove(scene);
      if (move && !(await table.play(move))) refusals++;
    });
    return (queue = done.catch(reportError));
  };
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  /** @type {Scene | undefined} */
  let current;
  let stopCascade = () => {};
  let dropChoice = () => {};

  const cloth = new Cloth(table !== null);
  const figures = scoreboard(table !== null);
  const news = el("p", { class: "unseen", role: "status" });
  const win = el("div", { class: "win" });
  const toCome = el("div", { class: "to-come" });
  const root = el("div", { class: table ? "klondike playable" : "klondike" },
    figures.node, el("div", { class: "spread" }, cloth.node), win, toCome, news);
  const clearHint = () => root.querySelectorAll(".hinted").forEach((node) => node.classList.remove("hinted"));
  fill(felt, root);

  /** @param {Table} table */
  function seat(table) {
    /** @type {Player} */
    const player = { scene: () => current, act: moveQueue(table, () => current), announce: (text) => void fill(news, text) };
    playByPointer(cloth, player);
    dropChoice = playByKeyboard(root, cloth, player);
    const buttons = controls(table, player);
    toCome.before(buttons.node);
    return buttons;
  }
  const buttons = table && seat(table);

  return {
    /** @param {Scene} scene */
    async draw(scene) {
      const { view } = scene;
      const focused = root.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
      const justWon = view.won && scene.animate && scene.facts.some((fact) => fact.type === "won");
      current = scene;
      stopCascade();
      dropChoice();
      clearHint();
      root.classList.toggle("over", scene.over);
      fill(win);
      buttons?.draw(scene);
      if (!view.won) figures.draw(scene);
      fill(toCome, !!view.stock_cards?.length && [
        el("p", {}, "The stock, next card first"), el("div", { class: "unveiled" }, view.stock_cards.map(card))]);

      await cloth.show(scene);

      if (view.won) {
        figures.draw(scene);
        fill(win, plaque(scene, buttons?.nextButtons()));
      }
      if (justWon && motion()) stopCascade = cascade(cloth, root);
      if (!table) return scene.animate ? beat(240) : undefined;
      fill(news, narrate(scene));
      if (focused && (view.won || !focused.isConnected || focused.hidden)) {
        /** @type {HTMLElement} */ (win.firstElementChild ?? cloth.slots.stock).focus({ preventScroll: true });
      }
    },

    point({ type, from, to, pile, count = 1 }) {
      const run = cloth.piles[String(from)]?.slice(-Number(count)) ?? [];
      const slot = cloth.slots[type === "draw" ? "stock" : String(to ?? pile)];
      clearHint();
      const control = slot ?? root.querySelector(`[data-key="${type === "leave" ? "again" : CSS.escape(type)}"]`);
      for (const node of [...run.map((piece) => piece.node), control]) node?.classList.add("hinted");
    },
  };
}
