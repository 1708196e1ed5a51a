// A leaderboard, or the standings of a contest or a season, a page at a time.

import { get, prefix } from "./api.js";
import { dataTable, el, fill, quoted, refill } from "./dom.js";
import { count, money } from "./format.js";
import { nameWithTag } from "./names.js";
import { param } from "./place.js";

/** @import { Child } from "./dom.js" */
/**
 * @template Line
 * @typedef {{items: Line[], you?: Line, next?: string, total: number}} Ranking
 */

const linesPerPage = 20;

/** The page that the address asks for, or else the first. */
export const pageInAddress = () => Number(param("page").match(/^[1-9]\d{0,6}$/)?.[0] ?? 1);

/**
 * The row under a line that has a prize, a disqualification or a control. The list is empty for any other line.
 * @param {{disqualified?: string, prize?: number}} line
 * @param {Node | false} [control]
 */
function remarkRow({ disqualified, prize }, control) {
  if (!disqualified && !prize && !control) return [];
  return [el("tr", { class: "line-remark" }, el("td"), el("td", { colspan: 3 }, el("div", { class: "row" },
    disqualified && el("small", { class: "amber" }, "Disqualified: ", quoted(disqualified)),
    prize && el("small", { class: "muted" }, `${disqualified ? "Prize not recovered" : "Prize"}: ${money(prize)}`), control)))];
}

/**
 * A table that marks the caller's line, and shows it at the foot when it is on another page. It is empty until `reload`
 * is called, which reads the page that is shown and gives the server's answer.
 * @template {{rank?: number, player: string, name: string, bot?: boolean, disqualified?: string, prize?: number}} [Line=API.Standing]
 * @param {object} list
 * @param {string[]} [list.headings] Of the score and of the last cell.
 * @param {string} list.path In the API.
 * @param {Record<string, string>} [list.query]
 * @param {(line: Line) => Child} list.score
 * @param {(line: Line) => Child} [list.link] A line's last cell.
 * @param {(line: Line) => Node} [list.name]
 * @param {(line: Line) => Node | false} [list.control] Goes under a line.
 * @param {Child} [list.empty] What to say when there is no line.
 * @param {number} [list.page] The first to show, counted from 1.
 * @param {(page: number) => void} [list.onTurn]
 */
export function ranking({
  path, query, score, link, control, name = (line) => nameWithTag(line.name, line.player, line.bot), empty = "Nobody has finished yet.", headings = ["Score", "Game"], page = 1, onTurn,
}) {
  const [lines, turns] = [el("div"), el("div", { class: "row pager" })];
  const file = el("a", { href: `${prefix}${path}?${new URLSearchParams({ ...query, format: "csv" })}`, download: true, "data-key": "csv" }, "Download as CSV");
  const node = el("div", { class: "ranking" }, lines, turns, el("small", {}, file));
  let latest = 0;
  let drawn = "";

  /** @returns {Promise<Ranking<Line>>} */
  async function reload() {
    const asked = ++latest;
    // A leaderboard's cursor is the number of lines above the page.
    const above = (page - 1) * linesPerPage;
    const answer = /** @type {Ranking<Line>} */ (await get(path, { ...query, limit: linesPerPage, cursor: above || "" }));
    if (asked !== latest) return answer;
    const last = Math.max(1, Math.ceil(answer.total / linesPerPage));
    if (page > last) {
      page = last;
      return reload();
    }
    file.hidden = answer.total === 0;
    drawLines(answer);
    drawTurns(answer, above);
    return answer;
  }

  /** @param {Ranking<Line>} answer */
  function drawLines({ items, you }) {
    const isOwn = (/** @type {Line} */ line) => line.player === you?.player;
    const shown = you && !items.some(isOwn) ? [...items, you] : items;
    const table = shown.length === 0 ? el("p", { class: "muted" }, empty) : dataTable([
      ["Rank", (line) => (line.rank ? count(line.rank) : el("span", { class: "muted", title: "Unranked" }, "–", el("span", { class: "unseen" }, " Unranked"))), "rank"],
      ["Player", (line) => [name(line), isOwn(line) && el("span", { class: "muted" }, " (you)")], "leader"],
      [headings[0], score, "number"],
      [link ? headings[1] : "", (line) => link?.(line), "number action"],
    ], shown);
    const own = shown.findIndex(isOwn);
    const rows = table.querySelectorAll("tbody tr");
    rows[own]?.setAttribute("class", own < items.length ? "you" : "you apart");
    shown.forEach((line, i) => rows[i].after(...remarkRow(line, control?.(line))));
    // A reload that finds no change leaves the focus and the selection alone.
    if (table.outerHTML !== drawn) refill(lines, table);
    drawn = table.outerHTML;
  }

  /**
   * @param {Ranking<Line>} answer
   * @param {number} above
   */
  function drawTurns({ items, next, total }, above) {
    if (total <= linesPerPage) return fill(turns);
    /** @type {(key: string, text: string, to: number) => HTMLElement} */
    const button = (key, text, to) => el("button", { "data-key": key, onclick: () => turn(to) }, text);
    refill(turns,
      el("span", { class: "muted" }, `${count(above + 1)}–${count(above + items.length)} of ${count(total)}`),
      page > 1 && button("previous", "Previous", page - 1), next && button("next", "Next", page + 1));
  }

  /** @param {number} to */
  function turn(to) {
    page = to;
    onTurn?.(to);
    return reload();
  }

  return { node, reload };
}
