// Playing by keyboard. The focus rests on piles, not cards: between two piles at most one run fits,
// so naming both is enough.

import { cardName } from "/assets/cards.js";
import { across, carries, carriesOf, columns, foundations, leadOf, listed, piles, topRow } from "./piles.js";
import { pileName } from "./words.js";

/** @import { Cloth } from "./cloth.js" */
/** @import { Carry, Player } from "./piles.js" */

/** @type {Record<string, number>} */
const arrows = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * @param {HTMLElement} root The letter keys work anywhere in it.
 * @param {Cloth} cloth
 * @param {Player} player
 * @returns {() => void} Drops a choice that a new scene has made stale.
 */
export function playByKeyboard(root, cloth, player) {
  let here = "stock";
  /** @type {Carry[]} The moves being chosen among, in the order of the table. */
  let choices = [];

  const go = (/** @type {string} */ pile) => cloth.slots[pile].focus();

  /** @param {Carry[]} moves */
  function offer(moves) {
    choices = moves.toSorted((a, b) => piles.indexOf(a.to) - piles.indexOf(b.to));
    cloth.mark("offered", choices.map((move) => cloth.slots[move.to]));
    cloth.mark("lifted", []);
  }

  /** @param {string} pile */
  function arrive(pile) {
    here = pile;
    for (const name of piles) cloth.slots[name].tabIndex = name === pile ? 0 : -1;
    const move = choices.find((move) => move.to === pile);
    if (move) cloth.mark("lifted", cloth.piles[move.from].slice(-(move.count ?? 1)).map((piece) => piece.node));
    else offer([]);
  }

  /** @param {string} pile */
  function activate(pile) {
    const [chosen, now] = [choices.find((move) => move.to === pile), player.scene()];
    offer([]);
    if (chosen && now) {
      const code = leadOf(now.view, chosen);
      return player.act((scene) => carriesOf(scene, code).find((move) => move.to === pile));
    }
    if (pile === "stock") return player.act((scene) => listed(scene, "draw"));
    return player.act((scene) => {
      const moves = carries(scene).filter((move) => move.from === pile);
      const only = listed(scene, "flip", pile) ?? (moves.length === 1 ? moves[0] : undefined);
      if (only) return only;
      if (moves.length === 0) return void player.announce(`Nothing can move from ${pileName(pile)}.`);
      offer(moves);
      go(moves[0].to);
      const ways = choices.map((move) => `${cardName(leadOf(scene.view, move))} to ${pileName(move.to)}`);
      player.announce(`Choose with the arrow keys, then press Enter: ${ways.join(", or ")}.`);
    });
  }

  /** @param {string} key */
  function neighbour(key) {
    const ring = choices.length ? choices.map((move) => move.to) : piles;
    if (choices.length || key === "ArrowLeft" || key === "ArrowRight") return ring[(ring.indexOf(here) + arrows[key] + ring.length) % ring.length];
    return (key === "ArrowUp" ? topRow : columns).findLast((pile) => across(pile) <= across(here)) ?? here;
  }

  for (const pile of piles) {
    cloth.slots[pile].addEventListener("focus", () => arrive(pile));
    // A pointer's clicks are captured by the cloth. What arrives here is a key or a screen reader.
    cloth.slots[pile].addEventListener("click", (event) => event.detail === 0 && activate(pile));
  }
  arrive(here);
  cloth.node.addEventListener("pointerdown", () => offer([]));
  cloth.node.addEventListener("focusout", (event) => cloth.node.contains(/** @type {Node | null} */ (event.relatedTarget)) || offer([]));

  root.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const onCloth = cloth.node.contains(/** @type {Node} */ (event.target));
    const letter = key.toLowerCase();
    const from = choices[0]?.from ?? here;
    if (onCloth && key in arrows) go(neighbour(key));
    else if (event.repeat && key !== "Tab") { /* a key held down makes one move */ }
    else if (key === "Escape" && choices.length) go(from);
    else if (/^[1-7]$/.test(key)) go(`t${key}`);
    else if (letter === "w") go("waste");
    else if (letter === "d") player.act((scene) => listed(scene, "draw"));
    else if (letter === "u") player.act((scene) => listed(scene, "undo"));
    else if (letter === "f" && onCloth) player.act((scene) => carries(scene).find((move) => move.from === from && foundations.includes(move.to)));
    else return;
    event.preventDefault();
  });

  return () => offer([]);
}
