// The front page: a table for each game in the catalog, and a tile for each page that a game brings with it.

import { getAll } from "/assets/api.js";
import { boardFile } from "/assets/board.js";
import { card } from "/assets/cards.js";
import { catalog } from "/assets/catalog.js";
import { byId, el, fill } from "/assets/dom.js";
import { assetURL, importModule } from "/assets/modules.js";
import { tellOfAbsence } from "../games/absence.js";
import { lobbyContests } from "../contests/list.js";
import { membersPanel, readHouse } from "../house.js";
import { whoAmI } from "../me.js";
import { takeReturn } from "../memory.js";
import { recoveryOffer } from "../account/recovery.js";
import { tableList } from "../tables/list.js";

/** @typedef {{href: string, title: string, summary: string, picture?: string, resumes?: boolean}} Tile */

const page = byId("page");
/** @param {string} script */
const partFrom = async (script) => /** @type {{lobbyPart: () => Promise<HTMLElement>}} */ (await importModule(script)).lobbyPart();
const [player, house, contests, parts] = await Promise.all([whoAmI(), readHouse(), lobbyContests(), Promise.all(page.dataset.parts?.split(" ").map(partFrom) ?? [])]);
const awaited = player && takeReturn();
if (awaited) location.replace(awaited);
const [live, offer] = player
  ? await Promise.all([/** @type {Promise<API.GameSummary[]>} */ (getAll("/games", { over: false })), recoveryOffer(player), tellOfAbsence()])
  : [[]];
const open = house.join === "open";
const shutOut = !open && !player;

const tables = catalog.filter(({ house_only }) => !house_only).map(({ kind, title, summary }) => ({
  href: `/play/${kind}`, title, summary, picture: boardFile(kind, "picture.svg"),
  resumes: live.some((game) => game.kind === kind && game.player && !game.contest && game.version > 1),
}));
/** @type {Tile[]} */
const extras = JSON.parse(page.dataset.tiles ?? "[]");

/** @param {Tile} tile */
const tile = ({ href, title, summary, picture, resumes }) =>
  el("a", { class: "panel table-tile", href },
    el("div", { class: "picture", "aria-hidden": true }, picture ? el("img", { src: assetURL(picture), alt: "" }) : ["??", "??"].map(card)),
    el("div", { class: "row" }, el("h2", {}, title), resumes && el("span", { class: "badge good" }, "Resume")),
    el("p", { class: "muted" }, summary));

fill(page,
  el("div", { class: "welcome" },
    el("h1", {}, "Take a seat"),
    el("p", { class: "muted" }, open && "Play at once, with 200.00 in play money. ", "The house commits to every shuffle before you play, and you can check it afterwards.")),
  shutOut && membersPanel(house),
  offer,
  contests,
  parts,
  !shutOut && await tableList(player),
  el("div", { class: "tiles lobby" }, [...tables, ...extras].map(tile)),
  el("p", { class: "muted welcome" }, "Chips have no value and cannot be bought. Bots are welcome: see ", el("a", { href: "/docs" }, "the API"), "."));
