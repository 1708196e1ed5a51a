// The lotto's board, for a player's own machine and for a public draw.

import { buildAssurance } from "/assets/assurance.js";
import { el, fill, motion, refill } from "/assets/dom.js";
import { roundMoney, several, words } from "/assets/format.js";
import { buildMachine } from "./machine.js";
import { clockLine, nextDraw, record, stageOf } from "./public.js";
import { buildShop } from "./shop.js";
import { buildTickets } from "./tickets.js";
import { ballsOf, editions, whiteBalls } from "./view.js";
import { standing } from "./words.js";

export { derive } from "./derive.js";
export { optionRows } from "./public.js";
export { rules } from "./rules.js";
export { leaving, unranked } from "./words.js";

/** @import { Move } from "/assets/api.js" */
/** @import { BoardModule, Scene, Table } from "/assets/board.js" */

/** @type {BoardModule["options"]} */
export const options = { rules: { label: "Edition", choices: editions } };

/** @param {API.LottoView} view */
export const hasStake = (view) => view.tickets.length > 0;

/** @param {string} name */
export const variant = (name) => `${name} rules`;

/** @type {Record<string, string | undefined>} */
const moveNames = {
  next_ball: "Draw a ball", leave: "Draw the rest", seal: "Seal the tickets", draw: "Draw the balls", pay: "Pay the winners", refund: "Refund the tickets",
};

/** @param {Move} move */
export function say(move) {
  if (move.quick_picks) return `Buy ${several(Number(move.quick_picks), "quick pick")}`;
  if (Array.isArray(move.white)) return `Buy ${move.white.join(" ")} + ${move.mega}`;
  return moveNames[move.type] ?? words(move.type);
}

/**
 * A draw as it looked when only some of its balls were out.
 * @param {API.LottoView} view
 * @param {number} balls
 * @returns {API.LottoView}
 */
const partway = (view, balls) => (balls > whiteBalls ? view
  : { ...view, phase: balls ? "drawing" : "sealed", white: view.white.slice(0, balls), mega: undefined, winners: undefined });

/**
 * @param {Scene<API.LottoView>} scene
 * @param {Table} table
 */
function privateControls({ view, moves, over, entry }, table) {
  // A ball drawn without a ticket would throw the one entry away.
  if (entry && (over || view.tickets.length === 0)) return [];
  if (over) return [el("button", { class: "primary", "data-key": "again", onclick: table.again }, "Play again")];
  const ball = view.white.length === whiteBalls ? "the mega ball" : view.white.length ? "the next ball" : "the first ball";
  return moves.map((move) => {
    // "Play again" takes these buttons' place, so a double tap must carry neither into it nor out of it.
    const play = (/** @type {MouseEvent} */ click) =>
      (view.white.length > 0 || click.detail < 2) && table.play(move, { guard: move.type === "leave" || view.white.length === whiteBalls });
    if (move.type === "next_ball") return el("button", { class: "primary", "data-key": "next-ball", onclick: play }, `Draw ${ball}`);
    return move.type === "leave" && el("button", { "data-key": "leave", onclick: play }, view.white.length ? "The rest" : "All six");
  });
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const machine = buildMachine();
  const shop = table && buildShop(table);
  const [jackpot, clock] = [el("strong"), el("p", { class: "lotto-clock" })];
  const status = el("div", { class: "lotto-status", role: "status", tabindex: -1 });
  const controls = el("div", { class: "row centred" });
  const [tickets, records] = [buildTickets(), el("div", { class: "stack" })];
  const assurance = buildAssurance();
  const side = el("div", { class: "lotto-side" }, shop?.node, tickets.node, assurance.node, records);
  const root = el("div", { class: "lotto" },
    el("div", { class: "lotto-stage" }, el("p", { class: "lotto-jackpot" }, el("span", {}, "Jackpot"), jackpot), clock, machine.node, status, controls), side);

  /** @type {Scene<API.LottoView> | undefined} */
  let last;
  let said = "";

  /**
   * Draws everything but the machine and the controls.
   * @param {string} id
   * @param {API.LottoView} view
   */
  function showDetails(id, view) {
    const [heading, detail] = standing(view);
    const drawn = view.mega ? `${view.white.join(", ")}, and mega ball ${view.mega}. ` : "";
    // A live region is read out whenever it is written to, and most of a public draw's events are other people's.
    if (said !== drawn + heading + detail) fill(status, el("span", { class: "unseen" }, drawn), el("strong", {}, heading), el("span", {}, detail));
    said = drawn + heading + detail;
    status.classList.toggle("won", Boolean(view.mega && view.won));
    fill(jackpot, roundMoney(view.jackpot));
    fill(clock, clockLine(view, last?.at ?? "", table !== null));
    tickets.show(view);
    refill(records, record(id, view));
    root.classList.toggle("alone", !(table && (view.phase === "selling" || view.closes_at && !view.void)) && view.tickets.length === 0 && !records.hasChildNodes());
  }

  /** @param {Scene<API.LottoView>} scene */
  async function offerNextDraw(scene) {
    if (!scene.over) return void fill(controls);
    fill(controls, el("a", { class: "button", href: "/draws" }, "All draws"));
    const next = await nextDraw(scene.view);
    if (next && last?.id === scene.id) controls.prepend(el("a", { class: "button primary", "data-key": "next-draw", href: `/draws/${next.id}` }, "On to the next draw"));
  }

  return {
    /** @param {Scene<API.LottoView>} scene */
    async draw(scene) {
      const { id, view } = scene, before = last?.id === id ? last : undefined;
      const focused = root.contains(document.activeElement);
      last = scene;
      if (!root.isConnected) fill(felt, root);
      shop?.show(scene);
      if (table && view.closes_at) assurance.show(id, stageOf(scene));

      // A live draw can skip versions, so what is acted out is every ball that is new.
      const out = ballsOf(view).length, seen = before && (table || scene.animate) && motion() ? ballsOf(before.view).length : out;
      const ms = table && view.closes_at ? 1700 : table && out - seen === 1 ? 1100 : 650;
      for (let balls = seen; balls < out; balls++) {
        if (balls > seen || view.closes_at) showDetails(id, partway(view, balls));
        await machine.release(partway(view, balls + 1), ms);
      }
      machine.show(view, table !== null && !scene.over && !view.void);
      showDetails(id, view);

      if (table && !view.closes_at) refill(controls, privateControls(scene, table));
      else if (table && scene.over !== before?.over) offerNextDraw(scene);
      // The shop takes its controls with it when it closes.
      if (focused && !(root.contains(document.activeElement) && document.activeElement?.getClientRects().length)) status.focus({ preventScroll: true });
    },
  };
}
