// The front page: a table for each game in the catalog.

import { getAll } from "../api.js";
import { card } from "../cards.js";
import { byId, el, fill } from "../dom.js";
import { whoAmI } from "./me.js";

/** @import { GameKind, GameSummary } from "../api.js" */

/**
 * @param {string} className
 * @param {string[]} labels
 */
const pieces = (className, labels) => labels.map((label) => el("span", { class: className }, label));

/**
 * A picture for each game. One that is not here gets card backs.
 * @type {Record<string, () => Node[]>}
 */
const pictures = {
  blackjack: () => ["AS", "KH"].map(card),
  klondike: () => ["??", "KS", "QD", "JC"].map(card),
  deal: () => pieces("piece case", ["7", "26", "13"]),
  deal_tracker: () => pieces("piece amount", ["0.01", "750", "1,000,000"]),
  lotto: () => pieces("piece ball", ["8", "21", "34", "5"]),
  draws: () => pieces("piece amount", ["Jackpot"]),
};

const [player, kinds] = await Promise.all([whoAmI(), /** @type {Promise<GameKind[]>} */ (getAll("/catalog"))]);
const live = player ? /** @type {GameSummary[]} */ (await getAll("/games", { over: false })) : [];

/**
 * @param {string} href
 * @param {{kind: string, title: string, summary: string}} table
 */
const tile = (href, { kind, title, summary }) =>
  el("a", { class: "panel table-tile", href },
    el("div", { class: `picture ${kind}-picture`, "aria-hidden": true }, pictures[kind]?.() ?? ["??", "??"].map(card)),
    el("div", { class: "row" }, el("h2", {}, title),
      live.some((game) => game.kind === kind && game.player && game.version > 1) && el("span", { class: "badge good" }, "Resume")),
    el("p", { class: "muted" }, summary));

fill(byId("page"),
  el("div", { class: "welcome" },
    el("h1", {}, "Take a seat"),
    el("p", { class: "muted" }, "Play at once, with 200.00 in play money. The house commits to every shuffle before you play, and you can check it afterwards.")),
  el("div", { class: "tiles lobby" }, kinds.map((kind) => tile(`/play/${kind.kind}`, kind)),
    tile("/draws", { kind: "draws", title: "Public draws", summary: "One draw for everyone, with a jackpot that rolls over." })),
  el("p", { class: "muted welcome" }, "Chips have no value and cannot be bought. Bots are welcome: see ", el("a", { href: "/docs" }, "the API"), "."));
