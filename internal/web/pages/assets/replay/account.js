// One event of a game in words: the move, who made it, what it cost and what it caused.

import { card } from "../cards.js";
import { isHouseOnly } from "../catalog.js";
import { el, termList } from "../dom.js";
import { count, fieldValue, money, signedMoney, words } from "../format.js";
import { endedForLength } from "../game-length.js";
import { staffName } from "../names.js";
import { say as plainly } from "../plain-board.js";
import { viewpoint } from "./viewpoint.js";

/** @import { Frame, Game, GameEvent } from "../api.js" */
/** @import { BoardModule } from "../board.js" */
/** @import { Leaf } from "../dom.js" */
/** @import { Mark } from "../replay.js" */

/**
 * @param {Pick<GameEvent, "type" | "move">} frame
 * @param {BoardModule} module
 */
export function headline({ type, move }, module) {
  if (!move) return type === "voided" ? "Voided" : "The game starts";
  return (module.say ?? plainly)(move);
}

/** Of a list that is longer than this, only the start is shown. */
const mostItems = 100;

/**
 * A field of a fact. The viewer knows no game, so it goes by the shape of the value.
 * @param {[string, unknown]} field
 * @returns {Leaf}
 */
function detail([name, value]) {
  const items = [value].flat();
  if (value === false || items.length === 0) return null;
  if (items.every((item) => typeof item === "string" && /^[A2-9TJQK][CDHS]$/.test(item))) {
    return el("span", { class: "replay-cards" }, items.map((item) => card(String(item))));
  }
  if (items.length > mostItems) return el("span", {}, detail([name, items.slice(0, 3)]), el("span", { class: "muted" }, ` and ${count(items.length - 3)} more`));
  if (name === "player" && typeof value === "string" && value.startsWith("p_")) return viewpoint.name(value);
  const isSitter = viewpoint.players.some(({ player }) => player === value);
  const label = name !== "cents" && el("span", { class: "muted" }, name.replace(/_cents$/, "").replaceAll("_", " "), " ");
  return el("span", {}, label, value !== true && (isSitter ? viewpoint.name(String(value)) : fieldValue(name, value)));
}

/** A draw's last event has a fact for every winning ticket. */
const mostFacts = 100;

/**
 * @param {unknown[]} facts
 * @param {BoardModule} module
 */
function factList(facts, { centsFields = [], sayFact }) {
  const details = (/** @type {object} */ fields) => Object.entries(fields).map(([name, value]) => detail([centsFields.includes(name) ? `${name}_cents` : name, value]));
  const shown = /** @type {{type: string, player?: string, cards?: string[]}[]} */ (facts.slice(0, mostFacts));
  /** @param {typeof shown[number]} fact */
  function item(fact) {
    const { type, ...fields } = fact;
    if (!sayFact) return el("li", {}, el("span", {}, words(type)), details(fields));
    const said = sayFact(/** @type {never} */ (fact));
    return said && el("li", {}, el("span", {}, fact.player && [viewpoint.name(fact.player), " "], said), detail(["cards", fact.cards ?? []]));
  }
  return el("ol", { class: "replay-facts", tabindex: 0, "aria-label": "What it caused" },
    shown.map(item),
    facts.length > mostFacts && el("li", { class: "muted" }, `And ${count(facts.length - mostFacts)} more`));
}

/**
 * @param {string} by
 * @param {Game} game
 */
function actor(by, game) {
  if (by === "house") return "The house";
  // Only staff are told the name behind a staff id.
  if (by.startsWith("staff:s_")) return "Staff";
  if (staffName(by)) return `${staffName(by)} (staff)`;
  return by === game.player ? "The player" : viewpoint.name(by);
}

/**
 * @param {Frame} frame
 * @param {Game} game
 */
function why({ by, move, reason, version }, game) {
  if (reason || by !== "house" || !move) return reason;
  if (move.type === "leave" && endedForLength({ version })) return "The game had reached the most moves allowed.";
  if (move.type === "leave") return game.contest ? "The contest closed." : "Nobody had moved for too long.";
  if (!game.players) return "It was due by the schedule.";
  if (move.type === "resume") return "The house had been down, so the clock started afresh.";
  return move.type === "time_out" ? "The clock ran out." : "The pause was over.";
}

/**
 * Says what a note's colour says, for those who cannot tell colours apart.
 * @param {Mark["tone"]} tone
 */
export const toneWord = (tone) => tone !== "note" && el("strong", { class: tone }, tone === "good" ? "✓ Good. " : "✗ Mistake. ");

/** @param {number} [cents] */
export const gain = (cents) => (cents ? el("span", { class: cents > 0 ? "good" : "bad" }, signedMoney(cents)) : null);

/**
 * @param {Frame} frame
 * @param {Game} game
 * @param {BoardModule} module
 * @param {Mark[]} marks This frame's.
 */
export function account(frame, game, module, marks) {
  const { balance, change = 0 } = frame;
  // In a public game, only a player's own move has a balance, and in one that only staff open, none has.
  const hasBalance = Boolean(game.player) || (!isHouseOnly(game.kind) && frame.by !== "house" && !staffName(frame.by));
  /** @type {[string, Leaf | Leaf[]][]} */
  const rows = [
    ["By", actor(frame.by, game)],
    ["Why", why(frame, game)],
    ["Time", el("time", { datetime: frame.at, title: frame.at }, new Date(frame.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" }))],
    [game.practice || game.contest ? "Purse" : "Balance", hasBalance && [
      el("div", {}, money(balance - change), el("span", { class: "muted" }, " before")),
      el("div", {}, money(balance), el("span", { class: "muted" }, " after "), gain(change)),
    ]],
  ];
  return [
    ...marks.map(({ tone, text }) => el("p", { class: `replay-mark ${tone}` }, toneWord(tone), text)),
    termList(rows),
    frame.facts.length > 0 && factList(frame.facts, module),
  ];
}
