// The steps of a house draw, in the order that makes it fair: commit, sell, seal, draw, pay.

import { getEvents, prefix } from "/assets/api.js";
import { ballRow } from "/assets/games/lotto/balls.js";
import { closingFrames } from "/assets/games/lotto/closing.js";
import { el } from "/assets/dom.js";
import { count, money, roundMoney, several } from "/assets/format.js";
import { staffName } from "/assets/names.js";

/** @import { Game } from "/assets/api.js" */
/** @import { DrawFrame } from "/assets/games/lotto/closing.js" */
/** @import { Leaf } from "/assets/dom.js" */

/**
 * In UTC and to the millisecond, as the log has it: the seal and the balls can fall within one second.
 * @param {string} time
 */
const exactly = (time) => new Date(time).toISOString().replace("T", " ").replace("Z", " UTC");

/**
 * @param {string} title
 * @param {DrawFrame[]} frames Its events, of which the first and the last are enough. None if it has not happened.
 * @param {Leaf[]} detail
 */
function step(title, frames, ...detail) {
  const [first, last] = [frames.at(0), frames.at(-1)];
  const stamp = (/** @type {DrawFrame} */ frame) => `${exactly(frame.at)} · event ${frame.seq}`;
  return el("li", { class: first ? "done" : "ahead" }, el("h3", {}, title),
    first && last && el("p", { class: "muted stamp" }, el("span", {}, stamp(first)), last.seq !== first.seq && el("span", {}, `to ${stamp(last)}`)),
    el("p", {}, detail));
}

/**
 * @param {DrawFrame[]} frames
 * @param {string} type
 */
function paidOut(frames, type) {
  const payments = frames.flatMap((frame) => frame.facts).filter((fact) => fact.type === type);
  return payments.length > 0 && `${money(payments.reduce((sum, fact) => sum + (fact.cents ?? 0), 0))} to ${several(payments.length, "player")}.`;
}

/** @param {Game<API.LottoView>} game */
export async function timeline(game) {
  const { id, view, fairness } = game;
  const [[opened, firstSale], [lastOnSale, ...closing]] = await Promise.all([
    /** @type {Promise<DrawFrame[]>} */ (getEvents(id, { to: 2 })), closingFrames(game),
  ]);
  const having = (/** @type {string} */ type) => closing.filter((frame) => frame.facts.some((fact) => fact.type === type));
  const [sealed, drawn, voided] = ["tickets_sealed", "mega_drawn", "draw_voided"].map(having);
  const paid = closing.filter((frame) => frame.move?.type === "pay");
  const purchases = lastOnSale.version - 1;
  const source = view.beacon_at ? `round ${count(view.beacon_round ?? 0)} of the drand beacon, of ${exactly(view.beacon_at)}` : "the committed seed";

  return el("ol", { class: "draws-timeline" },
    step("Committed", [opened], `Opened by ${staffName(opened.by) || "the house"}${opened.reason ? ` (“${opened.reason}”)` : ""}, with a jackpot of ${roundMoney(view.jackpot)}. `,
      view.previous && el("a", { href: `?draw=${view.previous}` }, "The draw before"), el("code", {}, `commitment ${fairness.commitment}`)),
    step("Sales", purchases > 0 ? [firstSale, lastOnSale] : [],
      purchases > 0 ? `${several(view.tickets_sold, "ticket")} in ${several(purchases, "purchase")}, for ${money(view.tickets_sold * view.price)}.` : "No ticket sold.",
      ` The close was set for ${exactly(view.closes_at ?? "")}.`),
    sealed.length > 0
      ? step("Sealed", sealed, sealed[0].facts[0].late && el("strong", { class: "bad" }, "Too late for the beacon. "),
        el("a", { href: `${prefix}/draws/${id}/tickets` }, "The list of tickets"), " was fixed by its hash.", el("code", {}, view.tickets_hash))
      : !view.void && step("Seal", [], "At the close."),
    view.void ? [
      step("Voided", voided, `By ${staffName(voided[0].by) || "the house"}: “${voided[0].reason}”.`),
      step("Refunds", closing.filter((frame) => frame.version >= voided[0].version), paidOut(closing, "refunded") || "Nothing was owed."),
    ] : [
      step("Balls", drawn, drawn.length > 0 && ballRow(view), `From the tickets' hash and ${source}.`),
      step("Payment", paid, paid.length > 0 ? paidOut(paid, "prize_paid") || "No ticket won." : "Once the balls are out."),
    ],
    step("Seed revealed", closing.filter((frame) => frame.over), fairness.server_seed ? el("code", {}, fairness.server_seed) : "When everyone has been paid."));
}
