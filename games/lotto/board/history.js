// A list of winning numbers that grows a page at a time.

import { get } from "/assets/api.js";
import { dataTable, el, fill, refill } from "/assets/dom.js";
import { when } from "/assets/format.js";
import { day } from "./words.js";

/** @import { List } from "/assets/api.js" */
/** @import { Child } from "/assets/dom.js" */
/** @import { Draw } from "./view.js" */

const pageSize = 15;

/**
 * The house draws many times a day, so its draws are told by their time.
 * @param {Draw} draw
 */
export const drawnWhen = (draw) => (draw.closes_at ? when(draw.closes_at) : day(draw.date));

/**
 * @param {Record<string, string | undefined>} query
 * @param {[heading: string, cell: (draw: Draw) => Child, className?: string][]} columns
 * @param {string} [rules] Keeps to the house's draws of one edition, which the API cannot be asked for.
 */
export async function drawHistory(query, columns, rules) {
  const [table, foot] = [el("div"), el("div", { class: "row centred" })];
  const list = el("div", { class: "lotto-history" }, table, foot);
  /** @type {Draw[]} */
  const draws = [];
  /** @type {string | undefined} */
  let cursor;
  let wanted = 0;

  async function grow() {
    if (list.ariaBusy === "true") return;
    list.ariaBusy = "true";
    try {
      for (wanted += pageSize; draws.length < wanted && cursor !== "";) {
        const page = /** @type {List<Draw>} */ (await get("/draws", { ...query, cursor, limit: rules ? 500 : pageSize }));
        draws.push(...page.items.filter((draw) => !rules || draw.rules === rules));
        cursor = page.next ?? "";
      }
    } finally {
      list.ariaBusy = "false";
    }
    fill(table, dataTable(columns, draws.slice(0, wanted)));
    refill(foot, (cursor !== "" || draws.length > wanted) && el("button", { class: "quiet", "data-key": "earlier", onclick: grow }, "Earlier draws"));
  }

  await grow();
  return list;
}
