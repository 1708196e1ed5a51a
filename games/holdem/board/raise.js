// Choosing the size of a bet or a raise: by a share of the pot, by the slider, or by typing it.

import { el } from "/assets/dom.js";
import { centsIn, money, roundMoney } from "/assets/format.js";
import { playOnce } from "/assets/presses.js";
import { ownSeat } from "./seats.js";

/** @type {[label: string, shareOfPot: number][]} */
const presets = [["½", 0.5], ["¾", 0.75], ["Pot", 1], ["All-in", Infinity]];

/** Each stop of the slider is about this much more than the last, so that small bets are as easy to hit as large ones. */
const growth = 0.08;

/**
 * @param {number} least
 * @param {number} most
 * @param {number} unit Every stop between the two ends is a multiple of it.
 */
function sliderStops(least, most, unit) {
  const stops = [];
  for (let stop = least; stop < most; stop = (Math.floor((stop * (1 + growth)) / unit) + 1) * unit) stops.push(stop);
  return [...stops, most];
}

/**
 * @param {API.HoldemView} view
 * @param {number[]} raises The smallest raise and all-in, as the list of moves has them.
 * @param {(to: number) => Promise<boolean>} play
 */
export function raiseControls(view, raises, play) {
  const [least, most] = [Math.min(...raises), Math.max(...raises)];
  const { to_call: cost = 0 } = view;
  const bet = (ownSeat(view)?.bet ?? 0) + cost, verb = bet > 0 ? "Raise to" : "Bet";
  const smallBlind = view.big_blind / 2, stops = sliderStops(least, most, smallBlind);
  const inSmallBlinds = (/** @type {number} */ cents) => Math.round(cents / smallBlind) * smallBlind;
  const allowed = (/** @type {number} */ cents) => Math.min(Math.max(Math.round(cents), least), most);

  const slider = el("input", { type: "range", max: stops.length - 1, "aria-label": `${verb}, by steps`, onkeydown });
  const field = el("input", { name: "amount", inputmode: "decimal", autocomplete: "off", "aria-label": verb, "aria-keyshortcuts": "R", onkeydown });
  const button = el("button", { class: "primary", "data-key": "raise", onclick: raise });
  slider.addEventListener("input", () => choose(stops[slider.valueAsNumber]));
  field.addEventListener("input", showChoice);
  field.addEventListener("focus", () => field.select());

  function showChoice() {
    const to = centsIn(field.value), isAllowed = to === allowed(to);
    const range = least === most ? money(most) : `from ${money(least)} to ${money(most)}`;
    field.setCustomValidity(isAllowed ? "" : `The amount must be ${range}.`);
    button.textContent = isAllowed ? `${to === most ? "All-in" : verb} ${roundMoney(to)}` : `${verb}…`;
    if (!isAllowed) return;
    slider.value = String(stops.findIndex((stop) => stop >= to));
    slider.setAttribute("aria-valuetext", money(to));
  }

  /** @param {number} cents */
  function choose(cents) {
    field.value = roundMoney(allowed(cents));
    showChoice();
  }

  function raise() {
    if (field.reportValidity()) playOnce(button, () => play(centsIn(field.value)));
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = event.target === field && { ArrowUp: view.big_blind, ArrowDown: -view.big_blind }[event.key];
    if (step) choose((centsIn(field.value) || least) + step);
    else if (event.key !== "Enter") return;
    else if (!event.repeat) raise();
    event.preventDefault();
  }

  choose(least);
  // A raise of the whole pot is a call, and then as much again as the pot holds with that call in it.
  const shares = presets.map(([label, share], at) =>
    el("button", { "data-key": `preset-${at + 1}`, "aria-keyshortcuts": at + 1, onclick: () => choose(inSmallBlinds(bet + share * (view.pot + cost))) },
      label, share < 1 && el("span", {}, " pot")));
  return { button, sizing: [el("div", { class: "presets" }, shares), el("div", { class: "amount" }, slider, field)] };
}
