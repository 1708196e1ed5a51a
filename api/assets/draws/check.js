// "Have my numbers ever come up?": a ticket against every result of one lottery.

import { get, Problem } from "/assets/api.js";
import { ballRow } from "/assets/games/lotto/balls.js";
import { drawnWhen } from "/assets/games/lotto/history.js";
import { ballsName, house } from "/assets/games/lotto/lotteries.js";
import { ballFields } from "/assets/games/lotto/typed-balls.js";
import { numbersText } from "/assets/games/lotto/words.js";
import { dataTable, el, fill, handleSubmit, refill, whileBusy } from "/assets/dom.js";
import { keepInAddress, keepPlace } from "/assets/place.js";
import { count, day, several } from "/assets/format.js";

/** @import { Balls } from "/assets/games/lotto/view.js" */
/** @typedef {Pick<API.MatchTier, "matches" | "special_matches">} Match */

const pageSize = 5;

/** @param {number} copies */
export const copiesNote = (copies) => `A result that is copied over several dates counts once, which leaves out ${several(copies, "copy", "copies")}.`;

/** @param {API.Lottery} lottery */
const drumsToday = ({ eras }) => eras[eras.length - 1];

/**
 * @param {API.Lottery} lottery
 * @param {Balls} ticket
 */
const queryOf = (lottery, { white, specials }) => ({ lottery: lottery.name, white: white.join(), ...(specials.length > 0 && { specials: specials.join() }) });

/**
 * @param {API.Lottery} lottery
 * @param {Match} match
 */
const matchName = (lottery, { matches, special_matches }) => [
  matches > 0 && `${matches} ${ballsName(lottery, "white", matches)}`,
  special_matches > 0 && `${special_matches} ${ballsName(lottery, "special", special_matches)}`,
].filter(Boolean).join(" and ");

/**
 * @param {API.Lottery} lottery
 * @param {Balls} ticket
 * @param {API.Checked} checked
 * @returns {[verdict: string, best: string]}
 */
function summary(lottery, ticket, { tiers: [best], items: [first], disputed = [] }) {
  if (!first) return ["No, not one of them has come up.", ""];
  const times = best.draws === 1 ? `once, on ${drawnWhen(first)}` : best.draws === 2 ? "twice" : `${count(best.draws)} times`;
  const isWhole = (/** @type {Match} */ match) => match.matches === ticket.white.length && match.special_matches >= ticket.specials.length;
  const isDisputed = best.draws === 1 && disputed.some(({ date }) => date === first.date);
  if (isWhole(best)) return [isDisputed ? "The sources disagree." : "Yes.", `${isDisputed ? "By the result that counts, they" : "They"} all came up together ${times}.`];
  return [disputed.some(isWhole) ? "The sources disagree." : "No, never all together.", `The closest was ${matchName(lottery, best)}, ${times}.`];
}

/**
 * @param {API.Lottery} lottery
 * @param {Balls} ticket
 * @param {API.Checked} checked
 */
function closestDraws(lottery, ticket, checked) {
  const [table, foot] = [el("div"), el("div", { class: "row centred" })];
  // A bonus ball is matched by one of the ticket's white balls.
  const held = drumsToday(lottery).special?.same_drum ? { ...ticket, specials: [...ticket.white, ...ticket.specials] } : ticket;
  /** @type {API.MatchedDraw[]} */
  const draws = [];

  /** @param {API.Checked} page */
  function add({ items, next }) {
    draws.push(...items);
    keepPlace({ matches: draws.length });
    fill(table, dataTable([
      ["Drawn", (draw) => (lottery === house ? el("a", { href: `/draws/${draw.id}` }, drawnWhen(draw)) : day(draw.date))],
      ["Matched", (draw) => matchName(lottery, draw), "wide-only"],
      ["Yours are ticked", (draw) => ballRow(draw, lottery, held), "number"],
    ], draws));
    refill(foot, next && el("button", { class: "quiet", "data-key": "more-matches", onclick: () => more(next) }, "More draws"));
  }

  /** @param {string} cursor */
  const more = (cursor) => whileBusy(foot, async () => add(await get("/draws/check", { ...queryOf(lottery, ticket), cursor, limit: 3 * pageSize })));

  add(checked);
  return el("div", { class: "lotto-matches" }, table, foot);
}

/**
 * @param {API.Lottery} lottery
 * @param {URLSearchParams} asked The address's query, which may hold a ticket to check.
 */
export function ticketCheck(lottery, asked) {
  const { white, special } = drumsToday(lottery);
  const fields = ballFields(lottery, white.drawn, special?.drawn ?? 0, Boolean(special && !special.same_drum));
  const trouble = el("p", { class: "bad", role: "alert" });
  const [said, details] = [el("div", { class: "lotto-answer", role: "status" }), el("div", { class: "lotto-year" })];
  const form = el("form", { onsubmit: handleSubmit(submit) }, fields.element, el("button", { class: "primary", "data-key": "check" }, "Check"));
  const element = el("section", { class: "panel lotto-check" }, el("h3", {}, "Have my numbers ever come up?"), form, trouble, said, details);
  let latest = 0;

  async function submit() {
    await check();
    element.scrollIntoView({ block: "nearest" });
  }

  async function check(rows = pageSize) {
    const turn = ++latest;
    for (const part of [trouble, said, details]) fill(part);
    form.ariaBusy = "true";
    try {
      const ticket = fields.read(), query = queryOf(lottery, ticket);
      keepInAddress({ specials: "", ...query });
      const checked = /** @type {API.Checked} */ (await get("/draws/check", { ...query, limit: Math.min(Math.max(rows, pageSize), 1000) }));
      if (turn === latest) answer(ticket, checked);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === latest) fill(trouble, error.message);
    } finally {
      if (turn === latest) form.ariaBusy = "false";
    }
  }

  /**
   * @param {Balls} ticket
   * @param {API.Checked} checked
   */
  function answer(ticket, checked) {
    if (!checked.from || !checked.to) {
      fill(said, el("p", {}, "There is no result to check them against."));
      return;
    }
    const [verdict, best] = summary(lottery, ticket, checked);
    fill(said, el("p", {}, el("strong", {}, verdict), " ", best),
      checked.disputed?.map((draw) => el("p", { class: "amber" },
        `One source, ${draw.source}, gives ${numbersText(draw)} for ${day(draw.date)}. That result is disputed, and is not counted.`)),
      checked.copies && el("p", { class: "muted" }, copiesNote(checked.copies)),
      el("p", { class: "muted" }, `${numbersText(ticket)} was checked against ${several(checked.draws, "draw")}, from ${day(checked.from)} to ${day(checked.to)}.`));
    if (!best) return;
    fill(details, closestDraws(lottery, ticket, checked), el("details", {}, el("summary", {}, "How often each match came up"),
      dataTable([["Match", (tier) => matchName(lottery, tier)], ["Draws", (tier) => count(tier.draws), "number"]], checked.tiers)));
  }

  fields.fillFrom(asked);
  return { element, answered: asked.has("white") && check(history.state?.matches) };
}
