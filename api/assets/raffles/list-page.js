// Every raffle: those still to be drawn, and then the rest, void ones and redraws too.

import { byId, el, fill, refill } from "/assets/dom.js";
import { liveList } from "/assets/live.js";
import { restoreScroll } from "/assets/place.js";
import { longList } from "../long-list.js";
import { whoAmI } from "../me.js";
import { raffleList } from "./list.js";

/**
 * @param {string} id
 * @param {string} title
 * @param {boolean} open
 * @param {string} ifEmpty
 */
async function section(id, title, open, ifEmpty) {
  const node = el("section", { class: "panel stack", id });
  const { older, read } = longList("/raffles", "Older raffles", () => readAgain(), id);
  const readAgain = await liveList(["raffle"], () => /** @type {Promise<API.Raffle[]>} */ (read({ open })), (raffles) => {
    refill(node, el("h2", {}, title), raffles.length > 0 ? raffleList(raffles) : el("p", { class: "muted" }, ifEmpty), older);
  });
  return node;
}

const [coming, past] = await Promise.all([
  section("open-raffles", "Open", true, "No raffle is open now."),
  section("past-raffles", "Past", false, "No raffle has ended yet."),
  whoAmI(),
]);
fill(byId("page"), el("h1", {}, "Raffles"),
  el("p", { class: "muted" }, "Every raffle of this house is here, void ones and redraws too, so none can be held again unseen."), coming, past);
restoreScroll();
