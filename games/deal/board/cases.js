// The cases of Deal or No Deal, and the opening of one.

import { beat, el, glide, glideFrom } from "/assets/dom.js";
import { cash, shortCash } from "./money.js";

/** @import { Move } from "/assets/api.js" */

/**
 * Draws a case. One that was never opened may still name its amount: at the end, or in an unveiled replay.
 * @param {API.DealView} view
 * @param {API.DealCaseView} which
 * @param {{move: Move, play: (move: Move) => void}} [choice] Makes it a button.
 */
export function briefcase(view, { case: number, opened, cents }, choice) {
  const attributes = { class: `briefcase ${opened ? "opened" : cents ? "known" : "closed"}`, "data-case": number };
  const face = [el("b", {}, number), cents ? el("span", {}, shortCash(view, cents)) : null];
  const label = `${choice ? (choice.move.type === "pick" ? "Pick case" : "Open case") : "Case"} ${number}${cents ? `, ${cash(view, cents)}` : ""}`;
  return choice
    ? el("button", { ...attributes, "data-key": `case-${number}`, "aria-label": label, onclick: () => choice.play(choice.move) }, face)
    : el("span", { ...attributes, role: "img", "aria-label": label }, face);
}

/**
 * Slides and scales an element in from the place of another.
 * @param {Element} element
 * @param {DOMRect} from
 */
export function arrive(element, from) {
  glideFrom(element, from, { ...glide, duration: 340 });
  return beat(340);
}

/**
 * Brings a case to the front, pauses for suspense, and lifts its lid.
 * @param {HTMLElement} floor What the case is shown over.
 * @param {Element} small The case where it stands.
 * @param {API.DealView} view
 * @param {API.DealFact} fact
 * @param {number} suspense In milliseconds.
 */
export async function reveal(floor, small, view, { case: number, cents = 0 }, suspense) {
  const high = view.amounts.indexOf(cents) >= view.amounts.length / 2;
  const inside = el("strong", { class: high ? "inside high" : "inside" });
  const lid = el("span", { class: "briefcase" }, el("b", {}, number));
  const large = el("div", { class: "large-case" }, inside, lid);
  const spotlight = el("div", { class: "spotlight", "aria-hidden": true }, large);
  floor.append(spotlight);
  await arrive(large, small.getBoundingClientRect());
  large.animate({ rotate: ["0deg", "-2deg", "2deg", "0deg"] }, { duration: 170, iterations: Math.floor(suspense / 170) });
  await beat(suspense);
  inside.append(cash(view, cents));
  lid.animate({ transform: ["none", "perspective(600px) rotateX(104deg)"] }, { duration: 320, easing: "ease-in-out", fill: "forwards" });
  lid.firstElementChild?.animate({ opacity: [1, 0] }, { duration: 220, fill: "forwards" });
  await beat(900);
  spotlight.remove();
}
