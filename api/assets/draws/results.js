// How the player did in their latest public draws.

import { ballRow } from "/assets/games/lotto/balls.js";
import { get } from "/assets/api.js";
import { dataTable, el } from "/assets/dom.js";
import { drawTime, signedMoney } from "/assets/format.js";

/** @import { List } from "/assets/api.js" */

const mostShown = 5;

export async function ownResults() {
  const { items } = /** @type {List<API.OwnDraw>} */ (await get("/me/draws", { over: true, limit: mostShown }));
  return items.length > 0 && el("section", { class: "panel lotto-own" }, el("h2", {}, "Your latest results"), dataTable([
    ["Draw", ({ draw }) => el("a", { href: `/draws/${draw.id}` }, drawTime(draw))],
    ["Numbers", ({ draw }) => draw.state === "drawn" && ballRow(draw), "wide-only"],
    ["Prizes less tickets", ({ draw, net }) => (draw.state === "void" ? "Void, refunded" : el("span", { class: net > 0 && "good" }, signedMoney(net))), "number"],
  ], items));
}
