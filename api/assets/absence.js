// Games that the house or staff ended while their player was away.

import { get } from "../api.js";
import { catalog, kindTitle } from "../catalog.js";
import { byId, el } from "../dom.js";
import { signedMoney } from "../format.js";
import { markTold, wasTold } from "./memory.js";
import { stakeOutcome } from "./stakes.js";

/** @import { GameSummary, List } from "../api.js" */

/**
 * Only the latest game of each kind is news. Whoever has started another has been back to that table, on whatever
 * device, and was told there. A table therefore waits for this before it deals.
 */
export async function tellOfAbsence() {
  const { items } = /** @type {List<GameSummary>} */ (await get("/games", { limit: 200 }));
  for (const { kind, chips } of catalog) {
    const game = items.find((game) => game.kind === kind && (game.player || game.seated));
    if (!game?.left_by || game.untouched || wasTold(game.id)) continue;
    const link = el("a", { href: `/games/${game.id}` }, `your game of ${kindTitle(kind)}`);
    const stake = chips && !game.practice
      ? `${game.seated ? "Any stake was played out." : await stakeOutcome(game)} The whole game came to ${signedMoney(game.score)}.`
      : "None of your chips were at stake.";
    /** @type {HTMLElement} */
    const panel = el("div", { class: "panel row" },
      el("p", {}, game.left_by === "staff" ? ["Staff ended ", link, ". "] : ["The house ended ", link, " while you were away. "], stake),
      el("button", { "data-key": "dismiss", onclick: () => panel.remove() }, "OK"));
    byId("news").append(panel);
    markTold(game.id);
  }
}
