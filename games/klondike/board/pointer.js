// Playing with a mouse or a finger: taps and drags.

import { motion } from "/assets/dom.js";
import { isSecondTap } from "/assets/presses.js";
import { carriesOf, columns, foundations, isIdle, listed } from "./piles.js";

/** @import { Cloth, Piece } from "./cloth.js" */
/** @import { Carry, Player } from "./piles.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {string} pile
 * @property {Piece[]} run What a drag would carry.
 * @property {string} code The first card of the run, as it was when pressed.
 * @property {{x: number, y: number}[]} [origins] Where each card lay on the cloth, once the drag has begun.
 */

/** A press that wanders no further than this is still a tap. */
const slackPixels = 8;
/** How much of a card must be over a pile to land there. */
const leastOverlap = 0.25;

const distance = (/** @type {MouseEvent} */ a, /** @type {MouseEvent} */ b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * @param {Cloth} cloth
 * @param {Player} player
 */
export function playByPointer(cloth, player) {
  /** @type {Press | undefined} */
  let press;

  cloth.node.addEventListener("pointerdown", (event) => {
    if (press || event.button !== 0 || !player.scene()?.moves.length) return;
    const node = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".sprite, .slot"));
    const piece = cloth.pieces.find((piece) => piece.node === node);
    // Cards that are still leaving the stock must not swallow the next click on it.
    const pile = overlap(new DOMRect(event.clientX, event.clientY, 1, 1), cloth.slots.stock.getBoundingClientRect()) ? "stock" : piece?.pile ?? node?.dataset.pile;
    if (!pile) return;
    const run = piece && pile !== "stock" && node?.matches(".loose:not(.held)") ? cloth.runFrom(piece) : [];
    press = { start: event, pile, run, code: run[0]?.code ?? "" };
    cloth.node.setPointerCapture(event.pointerId);
  });

  cloth.node.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId || press.run.length === 0) return;
    if (!press.origins && distance(event, press.start) <= slackPixels) return;
    const whole = cloth.node.getBoundingClientRect();
    const origins = (press.origins ??= press.run.map(({ node }) => {
      const { x, y } = node.getBoundingClientRect();
      return { x: x - whole.x, y: y - whole.y };
    }));
    // A card that left the window would make the page scroll sideways.
    const furthest = document.documentElement.clientWidth - whole.x - press.run[0].node.offsetWidth - 4;
    const [right, down] = [event.pageX - press.start.pageX, event.pageY - press.start.pageY];
    press.run.forEach(({ node }, i) => {
      node.classList.add("held");
      node.style.translate = `${Math.min(origins[i].x + right, furthest)}px ${origins[i].y + down}px`;
    });
    const move = landing(press);
    cloth.mark("target", move ? [cloth.slots[move.to]] : []);
  });

  cloth.node.addEventListener("pointerup", async (event) => {
    const ended = end(event);
    if (!ended) return;
    if (!ended.origins) return tap(ended);
    const to = landing(ended)?.to;
    // The cards stay where they were dropped until the server has answered.
    if (to) await player.act((scene) => carriesOf(scene, ended.code).find((move) => move.to === to));
    letGo(ended.run);
  });

  for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
    cloth.node.addEventListener(type, (event) => letGo(end(event)?.run ?? []));
  }

  /** @param {PointerEvent} event */
  function end(event) {
    const ended = press;
    if (event.pointerId !== ended?.start.pointerId) return;
    press = undefined;
    cloth.mark("target", []);
    return ended;
  }

  /** @param {Piece[]} run */
  function letGo(run) {
    for (const piece of run) {
      piece.node.classList.remove("held");
      piece.node.style.translate = "";
      piece.layer = 0; // so that it is given the top layer for its way back
    }
    if (run.length) cloth.arrange();
  }

  /**
   * A foundation is the best place whenever it is listed, so the first half of a double-click does the whole job.
   * @param {Press} press
   */
  function tap({ pile, run, code }) {
    if (pile === "stock") return player.act((scene) => listed(scene, "draw"));
    if (isSecondTap()) return;
    if (!code) return player.act((scene) => listed(scene, "flip", pile));
    return player.act((scene) => {
      const best = carriesOf(scene, code).find((move) => !isIdle(scene.view, move));
      if (!best && motion()) for (const { node } of run) node.firstElementChild?.animate({ translate: ["0", "-5%", "5%", "-3%", "0"] }, 240);
      return best;
    });
  }

  /**
   * The listed move whose pile the dragged card covers most.
   * @param {Press} press
   * @returns {Carry | undefined}
   */
  function landing({ run, code, pile }) {
    const scene = player.scene();
    const held = run[0].node.getBoundingClientRect();
    const cover = (/** @type {string} */ to) => overlap(held, catchment(to)) / (held.width * held.height);
    const needed = Math.max(leastOverlap, cover(pile));
    return scene && carriesOf(scene, code).filter((move) => cover(move.to) > needed).sort((a, b) => cover(b.to) - cover(a.to))[0];
  }

  /**
   * The area in which a dropped card lands on a pile: a column's whole height, or all four foundations.
   * @param {string} pile
   */
  function catchment(pile) {
    const box = (/** @type {string} */ name) => cloth.slots[name].getBoundingClientRect();
    const { x, y, width, height } = box(foundations.includes(pile) ? foundations[0] : pile);
    if (foundations.includes(pile)) return new DOMRect(x, y, box(foundations[3]).right - x, height);
    return new DOMRect(x, y, width, columns.includes(pile) ? cloth.node.getBoundingClientRect().bottom - y + width : height);
  }
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
