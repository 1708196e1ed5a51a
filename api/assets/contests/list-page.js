// The open contests, and the past ones.

import { byId, el, fill, refill } from "/assets/dom.js";
import { ifChanged } from "/assets/live.js";
import { restoreScroll } from "/assets/place.js";
import { contestList, followOpen } from "./list.js";
import { longList } from "../long-list.js";
import { whoAmI } from "../me.js";
import { seasonsPanel } from "../seasons/table.js";

const current = el("section", { class: "panel", id: "open-contests" });
const past = el("section", { class: "panel", id: "past-contests" });

const closed = longList("/contests", "Older contests", showPast);

async function showPast() {
  const all = /** @type {API.Contest[]} */ (await closed.read({ open: false }));
  refill(past, el("h2", {}, "Past"), all.length > 0 ? contestList(all) : el("p", { class: "muted" }, "No contest has closed yet."), closed.older);
}

const showPastIfOpenChanged = ifChanged(showPast);
const [seasons] = await Promise.all([seasonsPanel("/seasons"), whoAmI(), followOpen((open) => {
  refill(current, el("h2", {}, "Open and coming"), open.length > 0 ? contestList(open) : el("p", { class: "muted" }, "No contest is open now."));
  return showPastIfOpenChanged(open.map(({ id }) => id));
})]);
fill(byId("page"), el("h1", {}, "Contests"), el("p", { class: "muted" }, "Everyone plays the same deal, once."), seasons, current, past);
restoreScroll();
