// The chips that have passed between two players, at the games in which they play each other.

import { el } from "/assets/dom.js";
import { count, money } from "/assets/format.js";
import { pagedTable } from "../lists.js";
import { playerLink } from "./names.js";

/** @import { Columns } from "/assets/dom.js" */

/** @type {Columns<API.NamedLoss>} */
const columns = [
  ["Player", (pair) => [playerLink(pair.loser_name, pair.loser), el("div", { class: "narrow-only" }, el("span", { class: "muted" }, "to "), playerLink(pair.winner_name, pair.winner))]],
  ["Lost to", (pair) => playerLink(pair.winner_name, pair.winner), "wide-only"],
  ["Hands", (pair) => `${count(pair.hands_lost)} of ${count(pair.hands_lost + pair.hands_won)}`, "number"],
  ["Net loss", (pair) => money(pair.cents), "number"],
];

/** @param {number} limit */
export function lossesTable(limit) {
  const { element, show } = pagedTable({
    path: "/admin/losses", columns, limit, cursor: "losses", ways: ["Larger", "Smaller"], empty: "No chips have passed between players.",
  });
  const meaning = el("p", { class: "muted footnote" }, "“Hands” counts those that the player lost, of all in which chips passed between the two. Tournaments are left out. ",
    "Someone always loses, so a place on this list is no sign of wrongdoing. If a pair surprises you, watch the replays of their tables.");
  return { show, parts: [element, meaning], isEmpty: () => !element.querySelector("table") };
}
