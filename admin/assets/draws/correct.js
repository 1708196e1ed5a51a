// Saying which result counts for a date, or that it had no draw.

import { getAll } from "/assets/api.js";
import { ballRow, tint } from "/assets/games/lotto/balls.js";
import { drawnWhen } from "/assets/games/lotto/history.js";
import { eraOn } from "/assets/games/lotto/lotteries.js";
import { result } from "/assets/games/lotto/result.js";
import { ballFields } from "/assets/games/lotto/typed-balls.js";
import { numbersText } from "/assets/games/lotto/words.js";
import { el, fill, labelled } from "/assets/dom.js";
import { day } from "/assets/format.js";
import { confirmAct } from "../act.js";
import { selectField } from "../fields.js";

/** @import { Child } from "/assets/dom.js" */
/** @import { Balls } from "/assets/games/lotto/view.js" */
/** @typedef {{date: string, draw?: number, missing?: boolean}} Target What is to be corrected. One that comes from a finding has no `draw`. */

/** @param {API.Draw} draw */
const numberOf = ({ draw = 1 }) => draw;

/**
 * @param {string} value
 * @param {Child} label
 */
const choice = (value, label) => el("label", { class: "choice" }, el("input", { type: "radio", name: "counts", value, required: true }), el("span", {}, label));

/**
 * @param {API.Draw | undefined} draw
 * @returns {(Balls & {note: string})[]}
 */
const recordedFor = (draw) => (draw ? [{ ...draw, standing: "counts now" }, ...draw.others ?? []] : [])
  .filter(({ white }) => white.length > 0)
  .map(({ white, specials, source, standing }) => ({ white, specials, note: [source, standing === "conflict" ? "disagrees" : standing].filter(Boolean).join(", ") }));

/**
 * Asks which of a date's draws is meant, and starts at the likeliest.
 * @param {API.Lottery} lottery
 * @param {Target} target
 * @param {API.Draw[]} draws
 */
function drawChooser({ calendar }, { date, draw, missing }, draws) {
  const due = (calendar?.days ?? []).filter(({ from = "" }) => from <= date).map(({ draws = 1 }) => draws);
  const numbers = Array.from({ length: Math.max(1, ...due, ...draws.map(numberOf)) }, (_, i) => i + 1);
  const likeliest = draw ?? (missing
    ? numbers.find((number) => !draws.map(numberOf).includes(number))
    : draws.find(({ others }) => others?.some(({ standing }) => standing === "conflict"))?.draw);
  return selectField("draw", numbers.map((number) => [number, `Draw ${number}`]), likeliest);
}

/**
 * @param {API.Lottery} lottery
 * @param {Target} target
 * @param {(draw: API.Draw) => unknown} after
 */
export async function askToCorrect(lottery, target, after) {
  const { date } = target, period = { lottery: lottery.name, from: date, to: date };
  // Asked afresh, since someone else may have corrected it.
  const draws = /** @type {API.Draw[]} */ ((await Promise.all(["drawn", "void"].map((state) => getAll("/draws", { ...period, state })))).flat());
  // A double click asks twice.
  if (document.querySelector("dialog[open]")) return;
  const era = eraOn(lottery, date), typed = ballFields(lottery, era.white.drawn, era.special?.drawn ?? 0);
  const which = drawChooser(lottery, target, draws), choices = tint(el("fieldset", { class: "draws-choices" }), lottery);
  const recorded = () => recordedFor(draws.find((draw) => numberOf(draw) === Number(which.value)));

  function offer() {
    const other = choice("typed", recorded().length > 0 ? "Other balls" : "These balls");
    typed.element.oninput = () => { /** @type {HTMLInputElement} */ (other.control).checked = true; };
    fill(choices, el("legend", {}, "Which result counts?"),
      recorded().map((balls, i) => choice(String(i), [ballRow(balls, lottery), el("small", { class: "muted" }, balls.note)])),
      choice("none", which.length > 1 ? "This draw was not held" : "There was no draw"), other, typed.element);
  }

  function chosenBalls() {
    const { value } = /** @type {HTMLInputElement} */ (choices.querySelector(":checked"));
    if (value === "none") return {};
    const { white, specials } = value === "typed" ? typed.read() : recorded()[Number(value)];
    return { white, specials };
  }

  which.onchange = offer;
  offer();
  confirmAct({
    title: `Correct ${day(date)}`, readers: "anyone", after,
    effect: `${lottery.title}'s statistics will follow your choice. Anyone can see it, with the earlier result.`,
    field: el("div", { class: "stack" }, which.length > 1 && labelled("Which of this date's draws", which), choices),
    act: (reason) => ({
      what: `The correction of ${lottery.title}, ${day(date)},`, path: "/admin/results/correct",
      body: { lottery: lottery.name, date, ...chosenBalls(), ...(which.length > 1 && { draw: Number(which.value) }), reason },
    }),
    done: (/** @type {API.Draw} */ draw) => `${drawnWhen(draw)} now has ${numbersText(draw)}.`,
  });
}

/**
 * @param {API.Draw} draw
 * @param {API.Lottery} lottery
 */
export const correctionReport = (draw, lottery) =>
  tint(el("section", { class: "panel" }, el("h2", {}, `${lottery.title}: ${drawnWhen(draw)}`), result(draw, lottery)), lottery);
