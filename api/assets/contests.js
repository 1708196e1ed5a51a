// The open contests, and the past ones.

import { get } from "../api.js";
import { byId, el, fill, refill } from "../dom.js";
import { actionButton } from "./actions.js";
import { contestList, followOpen } from "./contests/list.js";
import { whoAmI } from "./me.js";

/** @import { List } from "../api.js" */
/** @import { Contest } from "./contests/contest.js" */

const current = el("section", { class: "panel", id: "open-contests" });
const past = el("section", { class: "panel", id: "past-contests" });

/**
 * @param {Contest[]} newer Those that are listed already.
 * @param {string} [cursor]
 */
async function showPast(newer, cursor) {
  const page = /** @type {List<Contest>} */ (await get("/contests", { open: false, limit: 25, cursor }));
  const all = [...newer, ...page.items];
  refill(past, el("h2", {}, "Past"),
    all.length > 0 ? contestList(all) : el("p", { class: "muted" }, "No contest has closed yet."),
    page.next && actionButton("Older contests", { "data-key": "older" }, () => showPast(all, page.next)));
}

/** @type {string | undefined} */
let openIds;
await Promise.all([whoAmI(), followOpen(async (open) => {
  refill(current, el("h2", {}, "Open"), open.length > 0 ? contestList(open) : el("p", { class: "muted" }, "No contest is open now."));
  const ids = open.map(({ id }) => id).join();
  if (ids !== openIds) await showPast([]);
  openIds = ids;
})]);
fill(byId("page"), el("h1", {}, "Contests"), el("p", { class: "muted" }, "Everyone plays the same deal, once."), current, past);
