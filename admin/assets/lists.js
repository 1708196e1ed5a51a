// Long lists, a page at a time.

import { get, prefix, queryOf } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { gameTitle } from "/assets/catalog.js";
import { dataTable, el, fill, refill } from "/assets/dom.js";
import { count, when } from "/assets/format.js";
import { botBadge } from "/assets/names.js";
import { param, pushAddress } from "/assets/place.js";
import { scoreOf, unjudged, variantInWords } from "/assets/scores.js";
import { playerLink } from "./players/names.js";
import { pageId, resultBadge } from "./staff.js";

/** @import { List } from "/assets/api.js" */
/** @import { Columns } from "/assets/dom.js" */

/**
 * A table of a list, whose page is kept in the address so that Back returns to it.
 * @template Row
 * @param {object} list
 * @param {string} list.path
 * @param {Columns<Row>} list.columns
 * @param {number} list.limit
 * @param {string} list.empty What to say if there is nothing.
 * @param {string} [list.cursor] The name under which the address holds its page.
 * @param {[back: string, on: string]} [list.ways] What its buttons say.
 */
export function pagedTable({ path, columns, limit, empty, cursor = "cursor", ways = ["Newer", "Older"] }) {
  const rows = el("div");
  const turns = el("div", { class: "row pager" });
  const told = el("p", { class: "unseen", role: "status" });
  const element = el("div", {}, rows, turns, told);
  let latest = 0;

  /**
   * The cursors of the pages up to this one. The API pages only forwards, so going back needs them.
   * @returns {string[]}
   */
  function trailHere() {
    const trail = history.state?.[cursor];
    if (!param(cursor)) return [];
    return trail?.at(-1) === param(cursor) ? trail : [param(cursor)];
  }

  /** @param {Record<string, string>} query */
  async function show(query) {
    const trail = trailHere();
    const asked = ++latest;
    element.ariaBusy = "true";
    const answer = /** @type {Promise<List<Row>>} */ (get(path, { ...query, limit, cursor: trail.at(-1) }));
    const page = await answer.finally(() => (element.ariaBusy = String(asked !== latest)));
    if (asked !== latest) return;
    /** @param {string[]} to */
    const turn = (to) => {
      pushAddress({ [cursor]: to.at(-1) ?? "" }, { [cursor]: to });
      return show(query);
    };
    const { items, next } = page;
    fill(rows, items.length > 0 ? dataTable(columns, items) : el("p", { class: "muted nothing" }, empty));
    told.textContent = items.length > 0 ? `${count(items.length)} listed.` : empty;
    const whole = queryOf({ ...query, format: "csv" });
    refill(turns,
      trail.length > 0 && el("button", { "data-key": "newer", onclick: () => turn(trail.slice(0, -1)) }, ways[0]),
      next && el("button", { "data-key": "older", onclick: () => turn([...trail, next]) }, ways[1]),
      items.length > 0 && el("a", { class: "button quiet download", href: `${prefix}${path}?${whole}`, download: true, "data-key": "csv" }, "Download as CSV"));
  }

  return { element, show };
}

/** The player whose games are listed, if they are one player's. */
const listedPlayer = () => (location.pathname.startsWith("/admin/players/") ? pageId : param("player"));

/**
 * A public draw that is found among one player's games opens on that player's tickets, as they stand.
 * @param {API.GameSummary} game
 */
function gameAddress({ id, player, version }) {
  const whose = listedPlayer();
  return `/admin/games/${id}${!player && whose ? `?${new URLSearchParams({ player: whose })}#v=${version}` : ""}`;
}

/** @param {API.GameSummary} game */
const playedBy = ({ player, seated, name = "", bot }) => (player ? [playerLink(name, player), botBadge(bot)].flat() : seated ? "Shared table" : "Public");

/**
 * The title of a game that has one of its own. It is filled in when it is known.
 * @param {API.GameSummary} game
 */
function ownTitle({ id, kind }) {
  const title = el("bdi", { class: "muted" });
  boardModule(kind).then(async ({ titleOf }) => fill(title, await titleOf?.(id)));
  return title;
}

/**
 * @param {boolean} named Whether to say whose each game is.
 * @returns {Columns<API.GameSummary>}
 */
export const gameColumns = (named) => [
  ["Game", (game) => [
    el("a", { href: gameAddress(game) }, gameTitle(game)), " ",
    ownTitle(game), el("span", { class: "muted wide-only" }, game.variant && variantInWords(game.kind, game.variant)), " ",
    game.practice && el("span", { class: "badge amber" }, "Practice"),
    game.contest && el("a", { class: "badge", href: `/admin/contests/${game.contest}` }, "Contest entry"),
    named && game.player && el("div", { class: "moment narrow-only" }, playedBy(game)),
  ]],
  ...(named ? /** @type {Columns<API.GameSummary>} */ ([["Player", playedBy, "wide-only"]]) : []),
  ["Started", (game) => when(game.started_at)],
  ["Last played", (game) => when(game.updated_at), "wide-only"],
  ["Events", (game) => count(game.version), "number wide-only"],
  ["Score", (game) => game.over && (game.player || game.seated) && !unjudged(game.kind) && scoreOf(game.kind, game.score, game.variant), "number wide-only"],
  ["Result", (game) => resultBadge(game, Boolean(listedPlayer())), "number"],
];
