// Every raffle: those still to be drawn, and then the rest, void ones and redraws too.

import { get } from "../api.js";
import { byId, el, fill, refill } from "../dom.js";
import { actionButton } from "./actions.js";
import { whoAmI } from "./me.js";
import { followRaffles, raffleList } from "./raffles/list.js";

/** @import { Raffle } from "/assets/games/raffle/view.js" */
/** @import { List } from "../api.js" */

const pageSize = 25;

/**
 * A list that grows by a page at a time, and is as long when it is read anew.
 * @param {string} id
 * @param {string} title
 * @param {boolean} open
 * @param {string} ifEmpty
 */
async function section(id, title, open, ifEmpty) {
  const node = el("section", { class: "panel stack", id });
  const older = actionButton("Older raffles", { "data-key": "older" }, () => {
    pages++;
    return readAgain();
  });
  let pages = 1;
  async function read() {
    const all = [];
    let cursor;
    do {
      const page = /** @type {List<Raffle>} */ (await get("/raffles", { open, limit: Math.min(pages * pageSize - all.length, 1000), cursor }));
      all.push(...page.items);
      cursor = page.next;
    } while (cursor && all.length < pages * pageSize);
    older.hidden = !cursor;
    return all;
  }
  const readAgain = await followRaffles(read, (raffles) => {
    refill(node, el("h2", {}, title), raffles.length > 0 ? raffleList(raffles) : el("p", { class: "muted" }, ifEmpty), older);
    if (open) dispatchEvent(new Event("raffles-changed"));
  });
  // A raffle that leaves the first list belongs in the second at once.
  if (!open) addEventListener("raffles-changed", readAgain);
  return node;
}

const [coming, past] = await Promise.all([
  section("open-raffles", "Open", true, "No raffle is open now."),
  section("past-raffles", "Past", false, "No raffle has ended yet."),
  whoAmI(),
]);
fill(byId("page"), el("h1", {}, "Raffles"),
  el("p", { class: "muted" }, "Every raffle of this house is here, void ones and redraws too, so none can be held again unseen."), coming, past);
