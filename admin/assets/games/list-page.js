// Finding a game.

import { get } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { el, fill } from "/assets/dom.js";
import { words } from "/assets/format.js";
import { param } from "/assets/place.js";
import { choice, filterBar, period } from "../filters.js";
import { gameColumns, pagedTable } from "../lists.js";
import { playerPicker, sayWhose } from "../players/picker.js";
import { openPage } from "../staff.js";

/**
 * Goes to the game whose id is in a text, if there is one. A short run of letters may be a player's name.
 * @param {string} text
 */
async function openGame(text) {
  const game = /\bg_[a-z0-9]{12,}/.exec(text.toLowerCase())?.[0];
  if (!game) return false;
  await get(`/admin/games/${game}`);
  location.assign(`/admin/games/${game}${/#v=\d+/.exec(text)?.[0] ?? ""}`);
  return true;
}

await openPage(async (page) => {
  const whose = el("p", { class: "whose" });
  const clear = el("a", { class: "button quiet", href: "/admin/games" }, "Clear filters");
  const table = pagedTable({ path: "/admin/games", columns: gameColumns(true), limit: 25, empty: "No game matches." });
  const filters = filterBar([
    ...period("Played", "played_"), ...period("Started"),
    choice("Game", "kind", catalog.map(({ kind, title }) => [kind, title])),
    choice("Result", "result", ["live", "won", "lost", "even", "voided"].map((value) => [value, words(value)])),
  ], ({ result, ...values }) => {
    clear.hidden = !location.search;
    const query = { ...values, player: param("player"), ...(result === "live" ? { over: "false" } : { result }) };
    return Promise.all([table.show(query), sayWhose(whose, "The games of")]);
  });
  const picker = playerPicker("A player's name, or a game's id or link", (player) => filters.change({ player }), openGame);
  fill(page,
    el("div", { class: "row heading" }, el("h1", {}, "Games"), clear),
    el("div", { class: "panel finder" }, picker, filters.elements),
    el("section", { class: "panel", "aria-label": "Games found" }, whose, table.element));
  await filters.restore();
});
