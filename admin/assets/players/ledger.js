// A wallet's history, in words.

import { kindTitle } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { money, when, words } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { gain } from "/assets/replay/account.js";

/** @import { Columns } from "/assets/dom.js" */

/** @type {Record<string, string | undefined>} */
const causes = { joined: "Starting chips", refilled: "Refill", credited: "Credited", debited: "Debited" };

/**
 * The link names the player, so that a public draw opens on their tickets.
 * @param {API.LedgerEntry} entry
 * @param {string} player
 */
const gameLink = ({ type, game, kind = "game", version }, player) =>
  el("a", { href: `/admin/games/${game}?player=${player}#v=${version}` }, kindTitle(kind), type === "voided" ? ", voided" : `, move ${version}`);

/**
 * @param {string} player
 * @returns {Columns<API.LedgerEntry>}
 */
export const ledgerColumns = (player) => [
  ["Event", (entry) => entry.seq, "wide-only muted"],
  ["Time", (entry) => when(entry.at), "wide-only"],
  ["What", (entry) => [
    entry.game ? gameLink(entry, player) : causes[entry.type] ?? words(entry.type),
    staffName(entry.by) && `${entry.type === "moved" ? ", ended" : ""} by ${staffName(entry.by)}`,
    entry.reason && el("div", { class: "muted reason" }, entry.reason),
    el("div", { class: "muted moment narrow-only" }, when(entry.at)),
  ]],
  ["Change", (entry) => gain(entry.change) ?? money(0), "number"],
  ["Balance", (entry) => money(entry.balance), "number"],
];
