// A wallet's history, in words.

import { kindTitle } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { money, when, words } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { gain } from "/assets/replay/account.js";
import { lookUpContest } from "../contests/words.js";

/** @import { Columns } from "/assets/dom.js" */

/** @type {Record<string, string | undefined>} */
const causes = { joined: "Starting chips", refilled: "Refill", allowance_paid: "Weekly allowance", credited: "Credited", debited: "Debited", prizes_paid: "Prize" };

/**
 * The link names the player, so that a public draw opens on their tickets.
 * @param {API.LedgerEntry} line
 * @param {string} player
 */
const gameLink = ({ type, game, kind = "game", version }, player) =>
  el("a", { href: `/admin/games/${game}?player=${player}#v=${version}` }, kindTitle(kind), type === "voided" ? ", voided" : `, move ${version}`);

/**
 * @param {string} player
 * @returns {Columns<API.LedgerEntry>}
 */
export const ledgerColumns = (player) => [
  ["Event", (line) => line.seq, "wide-only muted"],
  ["Time", (line) => when(line.at), "wide-only"],
  ["What", (line) => [
    line.game ? gameLink(line, player) : causes[line.type] ?? words(line.type),
    line.contest && el("span", {}, line.change < 0 ? " taken back in " : " in ", lookUpContest(line.contest)),
    staffName(line.by) && `${line.type === "moved" ? ", ended" : ""} by ${staffName(line.by)}`,
    line.reason && el("div", { class: "muted reason" }, line.reason),
    el("div", { class: "muted moment narrow-only" }, when(line.at)),
  ]],
  ["Change", (line) => gain(line.change) ?? money(0), "number"],
  ["Balance", (line) => money(line.balance), "number"],
];
