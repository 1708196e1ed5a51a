// Klondike in words: for screen readers, the replay and the dialogs.

import { cardName, suits } from "/assets/cards.js";
import { dataTable, el, termList } from "/assets/dom.js";
import { count, words } from "/assets/format.js";
import { cardsOf, columns, downIn, foundations } from "./piles.js";

/** @import { Move } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */
/** @import { Scene } from "./piles.js" */

/** @type {BoardModule["options"]} */
export const options = {
  draw: { label: "Draw", choices: { 1: "One card at a time", 3: "Three cards at a time" } },
  scoring: { label: "Scoring", choices: { standard: "Standard", vegas: "Vegas, with limited passes", none: "None" } },
  timed: { label: "Timed: the clock counts in standard scoring, and runs while you are away" },
  auto_flip: { label: "Turn uncovered cards up for me" },
};

/** @param {string} name Such as "draw3-vegas" or "draw1-standard-timed". */
export function variant(name) {
  const [draw, scoring, timed] = name.split("-");
  return `${draw.replace("draw", "Draw ")}, ${{ standard: "standard", vegas: "Vegas", none: "no" }[scoring] ?? scoring} scoring${timed ? ", timed" : ""}`;
}

/** @param {number} points */
export const score = (points) => count(points).replace("-", "−");

/** @param {API.KlondikeView} view */
export const leaving = (view) =>
  `Leaving gives this deal up${view.options.scoring === "none" ? "" : `, with a score of ${score(view.score)}`}. No chips are at stake.`;

export const unranked = "So is one with an undo. Hints are allowed. A contest without scoring ranks nobody.";

/**
 * @param {Move} move
 * @param {API.KlondikeView} view
 */
export const unranks = (move, view) =>
  (move.type === "undo" && !view.assisted ? "An undo makes your entry unranked for good. You can play on, but you will have no place in the standings." : undefined);

/** @param {string} pile */
export function pileName(pile) {
  if (columns.includes(pile)) return `column ${pile[1]}`;
  return foundations.includes(pile) ? `the ${suits[pile[1]].name} foundation` : `the ${pile}`;
}

/** @param {Move} move */
export function say({ type, from, to, count: cards = 1, pile }) {
  const short = (/** @type {unknown} */ name) => (foundations.includes(String(name)) ? "foundation" : pileName(String(name)).replace("the ", ""));
  if (type === "move") return `${words(short(from))} to ${short(to)}${cards === 1 ? "" : `, ${cards} cards`}`;
  return type === "flip" ? `Flip ${short(pile)}` : words(type);
}

const named = (/** @type {string[]} */ cards) => cards.map(cardName).join(", ");

/**
 * @param {API.KlondikeView} view
 * @param {string} pile
 */
export function describe(view, pile) {
  const [cards, down] = [cardsOf(view, pile), downIn(view, pile)];
  const name = words(pileName(pile).replace("the ", ""));
  if (pile === "stock" && down === 0 && view.waste_count > 0 && view.passes_left !== 0) return `${name}: empty. Turn the waste over`;
  if (cards.length === 0) return `${name}: empty`;
  if (pile !== "stock" && !columns.includes(pile)) return `${name}: ${named(cards.slice(-1))}`;
  return `${name}: ${[down && `${down} face down`, named(cards.slice(down))].filter(Boolean).join(", ")}`;
}

/** @param {API.KlondikeFact} fact */
function sentence({ type, from = "", to = "", pile = "", cards = [], undid }) {
  switch (type) {
    case "dealt": return `Dealt ${named(cards)}.`;
    case "drawn": return `Drew ${named(cards)}.`;
    case "recycled": return "Turned the waste over.";
    case "moved": return `Moved ${named(cards)} from ${pileName(from)} to ${pileName(to)}.`;
    case "turned_up": return `Turned up ${named(cards)} in ${pileName(pile)}.`;
    case "undone": return `Took back the ${undid}.`;
    default: return "";
  }
}

/**
 * What has just happened.
 * @param {Scene} scene
 */
export function narrate({ view, facts, over, moves }) {
  const points = view.options.scoring === "none" ? "" : `Score ${score(view.score)}.`;
  if (over) return `${view.won ? "You won!" : "The game is over."} ${points}`;
  const canFinish = moves.some((move) => move.type === "finish");
  return [...facts.map(sentence), facts.some((fact) => fact.points) && points, canFinish && "You can finish now."].filter(Boolean).join(" ");
}

export const keyHelp = () => termList([
  ["Arrows", "Go to a pile"],
  ["1–7, W", "Column, waste"],
  ["Enter", "Play from it"],
  ["Esc", "Put back"],
  ["F", "To foundation"],
  ["D, U", "Draw, undo"],
]);

const scoringRows = [
  ["The deal", "0", "−52"],
  ["Waste to a column", "+5", "0"],
  ["A card turned up", "+5", "0"],
  ["To a foundation", "+10", "+5"],
  ["Off a foundation", "−15", "−5"],
  ["Turning the waste over, draw 1", "−100", "Not allowed"],
  ["Turning the waste over, draw 3", "Free three times, then −20", "Allowed twice"],
  ["Undo", "The earlier score, less 2", "The earlier score"],
];

export const rules = () => el("div", {},
  el("p", {}, "Columns build down in alternate colours. A run moves as one, and only a king fills a space. When the stock is empty, click its place to turn the waste over."),
  el("p", {}, "Drag a card where you want it, or tap it to send it to its best place: a foundation if it fits. Finish appears once you have seen every card and the rest plays itself."),
  el("h3", {}, "Scoring"),
  dataTable([["For", (row) => row[0]], ["Standard", (row) => row[1]], ["Vegas", (row) => row[2]]], scoringRows),
  el("p", {}, "No chips are at stake. A standard score stops at 0. Timed, it loses 2 points every 10 seconds, and a win at 30 seconds or later adds about 700,000 divided by the seconds. The clock runs from the deal, even while you are away or the page is closed. A game with an undo, without scoring, or of a deal played before is not ranked."),
  el("h3", {}, "Odds"),
  el("p", {}, "Not every deal can be won. Over 5,000 deals our simple bot, which never undoes, wins 49% at draw 1 and 15% at draw 3; within the Vegas passes, 4% and 6%."),
  el("h3", {}, "Keys"),
  el("p", {}, "Tab to the cards. If a pile has several moves, Enter marks them: choose with the arrows and press Enter again."),
  keyHelp());
