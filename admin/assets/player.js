// One player: their wallet's history, their games, and what an admin may do about them.

import { get, send } from "../api.js";
import { el, fill, labelled, refill } from "../dom.js";
import { money, when, words } from "../format.js";
import { gain } from "../replay/account.js";
import { confirmAct } from "./act.js";
import { gameColumns, pagedTable } from "./lists.js";
import { figure, mayAct, openPage, pageId, shortId } from "./staff.js";

/** @import { Columns } from "./lists.js" */
/** @import { Account } from "./staff.js" */
/** @typedef {{seq: number, at: string, type: string, game?: string, version?: number, by?: string, reason?: string, change: number, balance: number}} Entry */

/** @param {Entry} entry */
const cause = ({ at, type, game, version, by, reason }) => [
  game ? el("a", { href: `/admin/games/${game}#v=${version}` }, type === "voided" ? "Void" : `Move ${version}`, " of ", shortId(game)) : words(type),
  by?.startsWith("staff:") && ` by ${by.slice("staff:".length)}`,
  reason && el("div", { class: "muted reason" }, reason),
  el("div", { class: "muted moment narrow-only" }, when(at)),
];

/** @type {Columns<Entry>} */
const ledgerColumns = [
  ["Event", (entry) => entry.seq, "wide-only muted"],
  ["Time", (entry) => when(entry.at), "wide-only"],
  ["What", cause],
  ["Change", (entry) => gain(entry.change) ?? money(0), "number"],
  ["Balance", (entry) => money(entry.balance), "number"],
];

await openPage(async (page) => {
  const path = `/admin/players/${pageId}`;
  const heading = el("div", { class: "row heading" });
  const figures = el("dl", { class: "figures" });
  const columns = gameColumns.filter(([name]) => name !== "Player");
  const games = pagedTable({ path: "/admin/games", columns, limit: 10, empty: "No games yet." });
  const ledger = pagedTable({ path: `${path}/ledger`, columns: ledgerColumns, limit: 25, empty: "No chips have moved." });

  function credit() {
    const amount = el("input", { type: "number", name: "amount", min: 0.01, step: 0.01, inputmode: "decimal", required: true });
    confirmAct({
      title: "Credit chips", effect: "The chips go into the player's wallet, and every audit of the log lists the credit.", after: refresh,
      field: labelled("Amount", amount),
      async perform(reason) {
        const cents = Math.round(100 * amount.valueAsNumber);
        await send("POST", `${path}/credit`, { cents, reason });
        return `Credited ${money(cents)}.`;
      },
    });
  }

  const ban = () => confirmAct({
    title: "Ban this player", effect: "The player can no longer play. This cannot be undone.", grave: true, after: refresh,
    perform: (reason) => send("POST", `${path}/ban`, { reason }).then(() => "The player is banned."),
  });

  const erase = () => confirmAct({
    title: "Erase the name", effect: "The name is forgotten for good. The player's games, chips and proofs stay as they are.", grave: true, after: refresh,
    perform: (reason) => send("DELETE", `${path}/name?${new URLSearchParams({ reason })}`).then(() => "The name is erased."),
  });

  async function refresh() {
    const account = /** @type {Account} */ (await get(path));
    document.title = `${account.name} · Admin · Baize`;
    refill(heading,
      el("div", { class: "titled" },
        el("h1", {}, account.name, " ", account.banned && el("span", { class: "badge bad" }, "Banned")),
        el("p", { class: "muted" }, el("code", {}, account.id))),
      mayAct && [
        el("button", { "data-key": "credit", onclick: credit }, "Credit"),
        el("button", { "data-key": "erase", onclick: erase }, "Erase name"),
        !account.banned && el("button", { class: "danger", "data-key": "ban", onclick: ban }, "Ban"),
      ]);
    const joined = new Date(account.joined_at);
    fill(figures, figure("Balance", money(account.balance)), figure("Joined", joined.toLocaleDateString(undefined, { dateStyle: "medium" })));
    await Promise.all([games.show({ player: account.id }), ledger.show({})]);
  }

  await refresh();
  fill(page, heading, figures,
    el("section", { class: "panel", id: "games" },
      el("div", { class: "row" }, el("h2", {}, "Games"), el("a", { class: "button quiet", href: `/admin/games?player=${pageId}` }, "Filter")), games.element),
    el("section", { class: "panel", id: "ledger" }, el("h2", {}, "Ledger"), ledger.element));
});
