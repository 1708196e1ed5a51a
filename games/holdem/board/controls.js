// What the viewer can press. The moves of a turn have the lower row to themselves, so a tap that was meant
// for something else, just as the turn came, never lands on one of them.

import { givesRefills } from "/assets/board.js";
import { dialog, el, fill, setLiveText } from "/assets/dom.js";
import { roundMoney } from "/assets/format.js";
import { playOnce } from "/assets/presses.js";
import { raiseControls } from "./raise.js";
import { ownSeat } from "./seats.js";
import { lacksBuyIn, whyIdle } from "./words.js";

/** @import { Move } from "/assets/api.js" */
/** @import { Table } from "/assets/board.js" */
/** @import { Child } from "/assets/dom.js" */
/** @import { HoldemScene } from "./seats.js" */
/** @typedef {"check" | "call" | "fold" | "check_or_fold"} Plan A move that is chosen before the turn comes. */

const turnMoves = ["check", "call", "raise", "fold"];
const asides = { start: "Start the tournament", sit: "Come back", top_up: "Top up", show: "Show my cards" };

/** @param {API.HoldemView} view */
const roundOf = ({ hand, in_play, board }) => [hand, in_play, board?.length].join();

/** @param {API.HoldemView} view */
const highestBet = ({ seats }) => Math.max(...seats.map(({ bet }) => bet));

/**
 * Whether the viewer may yet have a turn in this hand.
 * @param {API.HoldemView} view
 */
function canPlan(view) {
  const own = ownSeat(view);
  return view.in_play && Boolean(own?.dealt_in && !own.folded && !own.all_in && !own.sitting_out);
}

export class Controls {
  #upper = el("div", { class: "upper" });
  #lower = el("div", { class: "lower" });
  #idle = el("p", { class: "idle" });
  node = el("div", { class: "controls", role: "group", "aria-label": "Your moves", tabindex: -1 }, this.#upper, this.#lower);
  /** What the controls show. They are made afresh only when it changes, so that nobody else's move disturbs a finger or a half-typed amount. */
  #offered = "";
  /** @type {Plan | undefined} */
  #plan;
  /** @type {HoldemScene | undefined} */
  #scene;
  /** @type {HTMLDialogElement | undefined} */
  #question;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {HoldemScene} scene */
  offer(scene) {
    const { view } = scene, before = this.#scene?.view;
    const betStands = this.#plan === "check_or_fold" || (before && highestBet(before) === highestBet(view));
    if (!before || roundOf(before) !== roundOf(view) || !betStands || !canPlan(view)) this.#plan = undefined;
    this.#scene = scene;
    const moves = scene.moves.filter(({ type }) => turnMoves.includes(type));
    if (moves.length > 0) this.#show([roundOf(view), view.pot, moves], () => this.#turn(view, moves));
    else this.#wait(scene);
    // The page counts the scene as seen only once this draw has returned.
    if (moves.length > 0 && this.#plan) setTimeout(() => this.#playPlan());
  }

  /** Shows nothing until the next offer. */
  withdraw() {
    this.#show([], () => [null, null]);
  }

  /**
   * @param {unknown[]} offer Tells these controls from any others.
   * @param {() => [upper: Child, lower: Child]} build
   */
  #show(offer, build) {
    if (JSON.stringify(offer) === this.#offered) return;
    this.#offered = JSON.stringify(offer);
    this.#question?.close();
    // The focus goes to no button, so that a second Enter plays nothing that the player has not seen.
    if (this.node.contains(document.activeElement)) this.node.focus({ preventScroll: true });
    const [upper, lower] = build();
    fill(this.#upper, upper);
    fill(this.#lower, lower);
  }

  /**
   * @param {string} label
   * @param {Move} move
   * @param {string} [shortcut]
   */
  #button(label, move, shortcut) {
    const onclick = () => playOnce(button, () => this.table.play(move, { guard: true }));
    /** @type {HTMLButtonElement} */
    const button = el("button", { "data-key": move.type, "aria-keyshortcuts": shortcut, onclick }, label);
    return button;
  }

  /**
   * @param {API.HoldemView} view
   * @param {Move[]} moves
   * @returns {[Child, Child]}
   */
  #turn(view, moves) {
    const { to_call: cost = 0 } = view;
    const raises = moves.filter(({ type }) => type === "raise").map(({ to }) => Number(to));
    const raise = raises.length > 0 ? raiseControls(view, raises, (to) => this.table.play({ type: "raise", to }, { guard: true })) : undefined;
    const free = moves.some(({ type }) => type === "check");
    return [raise?.sizing, [
      free ? el("button", { class: "needless", "data-key": "fold", "aria-keyshortcuts": "F", onclick: () => this.#askToFold() }, "Fold") : this.#button("Fold", { type: "fold" }, "F"),
      free ? this.#button("Check", { type: "check" }, "K") : this.#button(`Call ${roundMoney(cost)}${cost === ownSeat(view)?.stack ? ", all-in" : ""}`, { type: "call" }, "C"),
      raise?.button,
    ]];
  }

  #askToFold() {
    const check = this.#button("Check", { type: "check" });
    check.className = "primary";
    this.#question = dialog("Fold, when you can check?", el("p", {}, "It costs nothing to stay in the hand."),
      el("div", { class: "row" }, check, this.#button("Fold anyway", { type: "fold" })));
    check.focus();
  }

  #askToStart() {
    const start = this.#button("Start now", { type: "start" });
    start.className = "primary";
    this.#question = dialog("Start with seats still free?", el("p", {}, "Nobody can sit down once the tournament has started."),
      el("div", { class: "row" }, start, el("button", { "data-key": "cancel", onclick: () => this.#question?.close() }, "Wait for more")));
  }

  /** @param {HoldemScene} scene */
  #wait(scene) {
    const { view, moves, viewer, balance, over } = scene;
    const own = ownSeat(view), plans = canPlan(view), cost = view.to_call ?? 0;
    const offered = Object.entries(asides).filter(([aside]) => own && moves.some(({ type }) => type === aside));
    const needsChips = givesRefills && !over && (lacksBuyIn(view, viewer, balance) || (own?.stack === 0 && !own.all_in && balance === 0 && !view.tournament));
    setLiveText(this.#idle, whyIdle(scene));
    this.#show([plans, cost, offered, needsChips], () => [[
      ...(plans ? this.#planButtons(cost) : []),
      ...offered.map(([type, label]) => (type === "start" ? el("button", { "data-key": type, onclick: () => this.#askToStart() }, label) : this.#button(label, { type }))),
      needsChips && el("button", { "data-key": "refill", onclick: this.table.refill }, "Get more chips"),
    ], this.#idle]);
    this.#markPlan();
  }

  /** @param {number} cost */
  #planButtons(cost) {
    /** @type {[Plan, string, string?][]} */
    const plans = cost > 0
      ? [[this.#plan === "check_or_fold" ? this.#plan : "fold", "Fold", "F"], ["call", `Call ${roundMoney(cost)}`]]
      : [["check_or_fold", "Fold to any bet", "F"], ["check", "Check", "K"]];
    return plans.map(([plan, label, shortcut]) => el("button", { class: "plan", "data-plan": plan, "aria-keyshortcuts": shortcut, onclick: () => this.#choose(plan) }, label));
  }

  /** @param {Plan} plan */
  #choose(plan) {
    this.#plan = this.#plan === plan ? undefined : plan;
    this.#markPlan();
  }

  #markPlan() {
    for (const button of this.#upper.querySelectorAll(".plan")) button.setAttribute("aria-pressed", String(button.getAttribute("data-plan") === this.#plan));
  }

  #playPlan() {
    const wanted = this.#plan === "check_or_fold" ? ["check", "fold"] : [this.#plan];
    const move = wanted.map((plan) => this.#scene?.moves.find(({ type }) => type === plan)).find(Boolean);
    this.#plan = undefined;
    if (move) this.table.play(move);
  }
}
