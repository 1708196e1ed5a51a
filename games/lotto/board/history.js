// A list of winning numbers that grows a page at a time.

import { get, getAll } from "/assets/api.js";
import { dataTable, el, fill, refill, whileBusy } from "/assets/dom.js";
import { day, drawTime } from "/assets/format.js";
import { keepPlace } from "/assets/place.js";
import { house } from "./lotteries.js";

/** @import { List } from "/assets/api.js" */
/** @import { Columns } from "/assets/dom.js" */

const [pageSize, mostAtOnce] = [15, 1000];

/**
 * The house draws many times a day, so its draws are named by their time.
 * @param {{date: string, closes_at?: string, voided_at?: string, draw?: number}} draw
 */
export const drawnWhen = ({ date, closes_at, voided_at, draw = 1 }) => (closes_at ? drawTime({ closes_at, voided_at }) : `${day(date)}${draw > 1 ? `, draw ${draw}` : ""}`);

/**
 * Builds the list, as long as it was when this step of the browser's history last showed it. For a real lottery it also has the dates that staff said had no draw.
 * @param {{lottery: string, from?: string, to?: string, era?: string}} query
 * @param {Columns<API.Draw>} columns
 */
export async function drawHistory(query, columns) {
  const [table, foot] = [el("div"), el("div", { class: "row centred" })];
  const list = el("div", { class: "lotto-history" }, table, foot);
  const withdrawn = query.lottery === house.name ? [] : /** @type {Promise<API.Draw[]>} */ (getAll("/draws", { ...query, state: "void" }));
  const place = `draws ${JSON.stringify(query)}`;
  /** @type {API.Draw[]} */
  const draws = [];
  /** @type {string | undefined} */
  let cursor;

  const grow = (limit = pageSize) => whileBusy(list, async () => {
    const page = /** @type {List<API.Draw>} */ (await get("/draws", { ...query, cursor, limit }));
    draws.push(...page.items);
    cursor = page.next;
    if (draws.length > pageSize) keepPlace({ [place]: draws.length });
    const reached = cursor ? draws[draws.length - 1].date : "";
    const rows = [...draws, ...(await withdrawn).filter(({ date }) => date >= reached)].sort((a, b) => b.date.localeCompare(a.date));
    fill(table, rows.length > 0 && dataTable(columns, rows));
    refill(foot, cursor && el("button", { class: "quiet", "data-key": "earlier", onclick: () => grow() }, "Earlier draws"));
  });

  await grow(Math.min(history.state?.[place] ?? pageSize, mostAtOnce));
  return list;
}
