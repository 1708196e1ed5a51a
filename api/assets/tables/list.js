// Lists of the games that the player has under way, and of the listed tables with a seat free.

import { kindTitle } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { nameList } from "/assets/names.js";
import { liveGames } from "../me.js";

/** @typedef {{id: string, kind: string, href: string, players?: (API.TakenSeat | API.Sitter)[], seats?: number, yourTurn?: boolean}} Row */

/**
 * Only what is shown is kept, so that a move at a table does not redraw the list. An entry is listed with its contest.
 * @param {API.Table[]} listed
 * @param {string} [onlyKind]
 * @returns {{own: Row[], open: Row[]}}
 */
export function tableRows(listed, onlyKind) {
  const own = liveGames().filter(({ kind, seated, contest, version }) => kind === (onlyKind ?? kind) && !contest && (seated || version > 1))
    .map(({ id, kind, seated, players, yourTurn }) => ({ id, kind, players, yourTurn, href: seated ? `/tables/${id}` : `/play/${kind}?game=${id}` }));
  const open = listed.filter((table) => !own.some(({ id }) => id === table.id));
  return { own, open: open.map(({ id, kind, players, seats }) => ({ id, kind, players, seats, href: `/tables/${id}` })) };
}

/**
 * @param {string} title
 * @param {string} action
 * @param {Row[]} rows
 */
export const tablePanel = (title, action, rows) => rows.length > 0 && el("section", { class: "panel" },
  el("h2", {}, title),
  el("ul", { class: "table-list" }, rows.map(({ id, kind, href, players = [], seats, yourTurn }) =>
    el("li", {}, el("a", { href, "data-key": id },
      el("span", {},
        el("strong", {}, kindTitle(kind)), seats && el("span", { class: "muted" }, ` · ${players.length} of ${seats} seats taken`),
        yourTurn && [" ", el("span", { class: "badge good" }, "Your turn")],
        el("small", {}, nameList(players.filter(({ seat }) => seat)))),
      el("span", { class: yourTurn ? "button primary" : "button" }, action))))));
