// One player: their games, their wallet's history, and what staff did to them.

import { el, fill, refill, setTitle } from "/assets/dom.js";
import { money, when } from "/assets/format.js";
import { nameWithTag } from "/assets/names.js";
import { actColumns } from "../acts/columns.js";
import { filterBar, period } from "../filters.js";
import { gameColumns, pagedTable } from "../lists.js";
import { nameButtons, playerButtons } from "./buttons.js";
import { ledgerColumns } from "./ledger.js";
import { lossesTable } from "./losses.js";
import { badges, getAccount } from "./names.js";
import { figure, mayAct, mayOrganise, openPage, pageId } from "../staff.js";

/**
 * @param {string} id
 * @param {string} title
 * @param {HTMLElement} table
 */
const filterable = (id, title, table) => el("section", { class: "panel", id },
  el("div", { class: "row" }, el("h2", {}, title), el("a", { class: "button quiet", href: `/admin/${id}?player=${pageId}` }, "Filter")), table);

await openPage(async (page) => {
  const heading = el("div", { class: "row heading" });
  const standing = el("div", { class: "stack", id: "standing" });
  const games = pagedTable({ path: "/admin/games", columns: gameColumns(false), limit: 10, empty: "No games yet.", cursor: "games" });
  const acts = pagedTable({ path: "/admin/acts", columns: actColumns, limit: 10, empty: "Staff have done nothing to this player.", cursor: "acts" });
  const ledger = pagedTable({ path: `/admin/players/${pageId}/ledger`, columns: ledgerColumns(pageId), limit: 25, empty: "No chips moved.", cursor: "ledger" });
  const ledgerFilters = filterBar(period("Chips moved"), ledger.show, "ledger");
  const losses = lossesTable(10);
  const showLists = () => Promise.all([games, acts, losses].map(({ show }) => show({ player: pageId })));

  async function refresh() {
    const account = await getAccount(pageId);
    const name = nameWithTag(account.name, account.id);
    setTitle(`${name.textContent} · Admin`);
    refill(heading,
      el("div", { class: "titled" }, el("h1", {}, name, badges(account)), el("p", { class: "muted" }, el("code", {}, account.id))),
      mayOrganise && el("div", { class: "row" }, nameButtons(account, refresh), mayAct && playerButtons(account, refresh)));
    fill(standing,
      account.banned && el("p", { class: "ruling", "data-tone": "bad" }, el("strong", {}, "Banned:"), " ", account.ban_reason),
      account.deleted && el("p", { class: "ruling" }, "This player deleted their account. Nobody can get into it, and only its games and chips are on record."),
      el("dl", { class: "figures" },
        figure("Balance", money(account.balance)),
        figure("Joined", new Date(account.joined_at).toLocaleDateString(undefined, { dateStyle: "medium" })),
        figure("Last seen", account.last_seen ? when(account.last_seen) : account.came_in ? "Has not played" : "Not come in"),
        account.outside_id && figure("Outside id", account.outside_id)));
    await Promise.all([showLists(), ledgerFilters.restore()]);
  }

  await refresh();
  addEventListener("popstate", showLists);
  fill(page, heading, standing,
    filterable("games", "Games", games.element),
    el("section", { class: "panel", id: "ledger" }, el("h2", {}, "Ledger"), el("div", { class: "finder" }, ledgerFilters.elements), ledger.element),
    !losses.isEmpty() && el("section", { class: "panel", id: "losses" }, el("h2", {}, "Against other players"), losses.parts),
    filterable("acts", "What staff did", acts.element));
});
