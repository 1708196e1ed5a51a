// A raffle's prizes: who has each now, and who had it before a redraw.

import { dataTable, el } from "/assets/dom.js";
import { firstPrize, holdingsOf } from "/assets/games/raffle/family.js";
import { called } from "/assets/games/raffle/words.js";
import { playerLink } from "../players/names.js";
import { mayOrganise } from "../staff.js";
import { askToRedraw } from "./acts.js";
import { raffleLink, timeToGo } from "./words.js";

/** @import { Holding, Win } from "/assets/games/raffle/family.js" */

/** @param {Win<API.RaffleWinners>} win */
function nameOf({ number, raffle, winner: { label = "", player } }) {
  if (player) return playerLink(label, player);
  return label ? el("bdi", {}, label) : called(raffle, number);
}

/**
 * Whether a prize can be redrawn now.
 * @param {API.Raffle[]} family
 */
export function mayRedraw(family) {
  const last = family.findLast(({ winners }) => winners.length > 0);
  return mayOrganise && family.every(({ over }) => over) && last !== undefined && last.entries > last.winners.length;
}

/**
 * @param {API.RaffleWinners[]} family
 * @param {Holding<API.RaffleWinners>} holding
 */
const historyOf = (family, { prize, forfeits, pending }) => family.map((again) => {
  if (!again.redraw || firstPrize(family, again.redraw) !== prize) return false;
  const taken = forfeits.find(({ redraw }) => redraw === again), link = raffleLink(again.id, taken ? "Redrawn" : "A void redraw");
  // The link takes the focus while the Redraw button is gone. Otherwise another prize's button would get it.
  if (again === pending) link.dataset.key = `redraw-${prize}`;
  return el("div", { class: "muted moment" }, link, taken && [" from ", el("s", {}, nameOf(taken))], ": ", el("bdi", {}, again.redraw.reason));
});

/**
 * @param {API.RaffleWinners[]} family
 * @param {string[]} prizes The first raffle's.
 * @param {() => unknown} after Brings the page up to date.
 */
export function prizeTable(family, prizes, after) {
  const [first] = family, holdings = holdingsOf(family);

  /** @param {Holding<API.RaffleWinners> | undefined} holding */
  function holder(holding) {
    if (!holding) return el("span", { class: "muted" }, first.void ? "Nobody" : first.over ? "Nobody: there were too few entries" : "Not drawn yet");
    const { prize, win, pending } = holding;
    return [
      el("div", { class: "row winner" },
        pending && el("span", {}, pending.chance === "room" ? "Being redrawn by dice" : ["Being redrawn in ", timeToGo(pending)]),
        win && el("span", {}, el("strong", {}, nameOf(win)), " ", win.winner.label && el("span", { class: "muted moment" }, called(first, win.number).toLowerCase())),
        win && mayRedraw(family) && el("button", { "data-key": `redraw-${prize}`, "aria-label": `Redraw prize ${prize}`, onclick: () => askToRedraw(win, after) }, "Redraw")),
      el("div", {}, historyOf(family, holding)),
    ];
  }

  return dataTable([
    ["Prize", ({ i, text }) => [`${i + 1}. `, el("bdi", {}, text)]],
    ["Winner", ({ i }) => holder(holdings[i])],
  ], prizes.map((text, i) => ({ i, text })));
}
