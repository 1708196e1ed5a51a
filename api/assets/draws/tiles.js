// A public draw on the page of draws: on sale, sealed, or just ended.

import { ballRow } from "/assets/games/lotto/balls.js";
import { countdown } from "/assets/countdown.js";
import { editions } from "/assets/games/lotto/view.js";
import { drawName, standing, timesOf } from "/assets/games/lotto/words.js";
import { el } from "/assets/dom.js";
import { roundMoney, several } from "/assets/format.js";

/** @import { Game } from "/assets/api.js" */
/** @import { Child } from "/assets/dom.js" */

/** @param {Child[]} children */
const tile = (...children) => el("div", {}, el("section", { class: "felt lotto-offer" }, ...children));

/** @param {API.Draw} draw */
export function liveTile({ id, state, jackpot = 0, closes_at = "", rules = "", tickets_sold = 0 }) {
  const open = state === "open";
  return tile(
    el("p", { class: "lotto-jackpot" }, el("span", {}, "Jackpot"), el("strong", {}, roundMoney(jackpot))),
    el("p", {}, open ? ["Closes in ", countdown(closes_at)] : "Sales have closed", ` · ${several(tickets_sold, "ticket")} sold`),
    el("a", { class: `button${open ? " primary" : ""}`, href: `/draws/${id}`, "data-key": id }, open ? "Buy tickets" : "Watch the draw"),
    el("small", {}, open ? editions[rules] : drawName({ closes_at })));
}

/** @param {Game<API.LottoView>} game */
export const endedTile = ({ id, view, at }) => tile(
  el("h2", {}, el("a", { href: `/draws/${id}`, "data-key": id }, drawName(timesOf({ view, at })))),
  !view.void && ballRow(view),
  el("p", {}, standing(view).filter(Boolean).join(". ")));

export const noSaleTile = () => tile(
  el("h2", {}, "No draw is on sale just now"),
  el("p", {}, "The next will appear here. Until then, there is a machine that draws whenever you like."),
  el("a", { class: "button primary", href: "/play/lotto" }, "Play a draw of your own"));
