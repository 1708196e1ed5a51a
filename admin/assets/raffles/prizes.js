// A raffle's prizes: who has each now, and who had it before a redraw.

import { dataTable, el } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { playerLink } from "../players/names.js";
import { mayOrganise } from "../staff.js";
import { askToRedraw } from "./acts.js";
import { raffleLink, timeToGo } from "./words.js";

/** @import { Child } from "/assets/dom.js" */

/** @param {API.Winner} winner */
function nameOf({ entry, label = "", player }) {
  if (player) return playerLink(label, player);
  return label ? el("bdi", {}, label) : `Entry ${count(entry)}`;
}

/**
 * Follows one prize through its redraws.
 * @param {API.RaffleWinners[]} family A raffle and its redraws. Each comes after the one whose prize it draws again.
 * @param {API.Winner} first
 */
function trace([raffle, ...redraws], first) {
  let winner = first, wonIn = raffle;
  /** @type {API.RaffleWinners | undefined} */
  let pending;
  /** @type {Child[]} */
  const history = [];
  for (const again of redraws) {
    if (again.redraw?.of !== wonIn.id || again.redraw.prize !== winner.prize) continue;
    const reason = el("bdi", {}, again.redraw.reason);
    const link = raffleLink(again.id, again.void ? "A void redraw" : "Redrawn");
    history.push(el("div", { class: "muted moment" }, link, !again.void && [" from ", el("s", {}, nameOf(winner))], ": ", reason));
    if (!again.over) {
      pending = again;
      // The link takes the focus while the Redraw button is gone. Otherwise another prize's button would get it.
      link.dataset.key = `redraw-${first.prize}`;
    }
    if (again.winners.length > 0) [winner, wonIn] = [again.winners[0], again];
  }
  return { winner, wonIn, pending, history };
}

/**
 * @param {API.RaffleWinners[]} family As for `trace`.
 * @param {string[]} prizes
 * @param {() => unknown} after Brings the page up to date.
 */
export function prizeTable(family, prizes, after) {
  const [raffle] = family;
  const mayRedraw = mayOrganise && family.every(({ over }) => over);

  /** @param {number} prize */
  function holder(prize) {
    const first = raffle.winners[prize - 1];
    if (!first) return el("span", { class: "muted" }, raffle.void ? "Nobody" : raffle.over ? "Nobody: there were too few entries" : "Not drawn yet");
    const { winner, wonIn, pending, history } = trace(family, first);
    return [
      el("div", { class: "row winner" }, pending ? el("span", {}, "Being redrawn in ", timeToGo(pending)) : [
        el("span", {}, el("strong", {}, nameOf(winner)), " ",
          winner.label && el("span", { class: "muted moment" }, `entry ${count(winner.entry)}`)),
        mayRedraw && wonIn.entries > wonIn.winners.length &&
          el("button", { "data-key": `redraw-${prize}`, "aria-label": `Redraw prize ${prize}`, onclick: () => askToRedraw(wonIn, winner, after) }, "Redraw"),
      ]),
      el("div", {}, ...history),
    ];
  }

  return dataTable([
    ["Prize", ({ prize, text }) => [!raffle.redraw && `${prize}. `, el("bdi", {}, text)]],
    ["Winner", ({ prize }) => holder(prize)],
  ], prizes.map((text, i) => ({ prize: i + 1, text })));
}
