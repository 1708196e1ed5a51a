// Long lists, a page at a time.

import { get } from "../api.js";
import { gameTitle } from "../catalog.js";
import { dataTable, el, fill, refill } from "../dom.js";
import { count, when } from "../format.js";
import { scoreOf } from "../scores.js";
import { resultBadge, shortId } from "./staff.js";

/** @import { GameSummary, List } from "../api.js" */
/** @import { Child } from "../dom.js" */
/**
 * @template Row
 * @typedef {[heading: string, cell: (row: Row) => Child, className?: string][]} Columns
 */

/**
 * A table of a list that runs from the newest to the oldest.
 * @template Row
 * @param {object} list
 * @param {string} list.path
 * @param {Columns<Row>} list.columns
 * @param {number} list.limit
 * @param {string} list.empty What to say if there is nothing.
 * @param {(cursor: string) => void} [list.onTurn]
 */
export function pagedTable({ path, columns, limit, empty, onTurn }) {
  const rows = el("div");
  const turns = el("div", { class: "row pager" });
  const told = el("p", { class: "unseen", role: "status" });
  const element = el("div", {}, rows, turns, told);
  let latest = 0;

  /**
   * @param {Record<string, string>} query
   * @param {string[]} trail The cursors that led to the page, since a cursor leads only onwards.
   */
  async function show(query, trail = []) {
    const asked = ++latest;
    element.ariaBusy = "true";
    const answer = /** @type {Promise<List<Row>>} */ (get(path, { ...query, limit, cursor: trail.at(-1) }));
    const page = await answer.finally(() => (element.ariaBusy = String(asked !== latest)));
    if (asked !== latest) return;
    /** @param {string[]} to */
    const turn = (to) => {
      onTurn?.(to.at(-1) ?? "");
      return show(query, to);
    };
    const { items, next } = page;
    fill(rows, items.length > 0 ? dataTable(columns, items) : el("p", { class: "muted nothing" }, empty));
    told.textContent = items.length > 0 ? `${count(items.length)} listed.` : empty;
    refill(turns,
      trail.length > 0 && el("button", { "data-key": "newer", onclick: () => turn(trail.slice(0, -1)) }, "Newer"),
      next && el("button", { "data-key": "older", onclick: () => turn([...trail, next]) }, "Older"));
  }

  return { element, show };
}

/** @type {Columns<GameSummary>} */
export const gameColumns = [
  ["Game", (game) => [
    el("a", { href: `/admin/games/${game.id}` }, gameTitle(game)), " ",
    el("span", { class: "muted wide-only" }, game.variant), " ",
    game.practice && el("span", { class: "badge amber" }, "Practice"),
  ]],
  ["Id", (game) => shortId(game.id), "wide-only muted"],
  ["Player", (game) => (game.player ? el("a", { href: `/admin/players/${game.player}` }, shortId(game.player)) : "Public"), "wide-only"],
  ["Started", (game) => when(game.started_at)],
  ["Events", (game) => count(game.version), "number wide-only"],
  ["Score", (game) => game.over && game.player && scoreOf(game.kind, game.score), "number wide-only"],
  ["Result", resultBadge, "number"],
];
