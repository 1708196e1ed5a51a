// The front page: what the player has under way, what is on in the house, and then a tile for each game.

import { liveGames, onPlayerRead, ownName, whoAmI } from "../me.js"; // first, so that the stream opens while the rest loads
import { get } from "/assets/api.js";
import { boardFile } from "/assets/board.js";
import { card } from "/assets/cards.js";
import { catalog } from "/assets/catalog.js";
import { byId, el, fill, refill } from "/assets/dom.js";
import { ifChanged, liveList } from "/assets/live.js";
import { assetURL, importModule } from "/assets/modules.js";
import { lobbyContests } from "../contests/list.js";
import { membersPanel, readHouse } from "../house.js";
import { takeReturn } from "../memory.js";
import { recoveryOffer } from "../account/recovery.js";
import { lobbySeason } from "../seasons/place.js";
import { tablePanel, tableRows } from "../tables/list.js";

/** @typedef {{href: string, title: string, summary: string, picture?: string, kind?: string, needs?: string}} Tile One that is no game may need one to be on. */
/** @typedef {(lobby: API.Lobby) => HTMLElement | false} Part A panel with `data-past` has nothing open, and goes below the tiles. */

const page = byId("page");
/** @param {string} script */
const partFrom = async (script) => /** @type {{lobbyPart: Part}} */ (await importModule(script)).lobbyPart;
const [current, past] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
const [ownGames, openTables] = [el("div", { class: "stack", id: "own-games" }), el("div", { class: "stack", id: "tables" })];
const season = el("div", { class: "stack" });
const tiles = el("div", { class: "lobby-tiles" });

/**
 * Games that members play together come first, and those with no chance in them last.
 * @param {API.GameKind} kind
 */
const placeOf = ({ seats, contests }) => (seats ? 0 : contests ? 1 : 2);

/** @type {Tile[]} */
const offered = [
  ...catalog.filter(({ house_only }) => !house_only).sort((a, b) => placeOf(a) - placeOf(b))
    .map(({ kind, title, summary }) => ({ href: `/play/${kind}`, title, summary, kind, picture: boardFile(kind, "picture.svg") })),
  ...JSON.parse(page.dataset.tiles ?? "[]"),
];
const allTiles = offered.filter(({ kind, needs = kind }) => !catalog.some((listed) => listed.kind === needs && listed.off));

/**
 * How many of the grid's six columns a tile takes, in rows of three and in rows of two. The last rows share out
 * their tiles, so that none is left alone.
 * @param {number} index
 */
function spans(index) {
  const count = allTiles.length, fromEnd = count - index;
  if (count === 1) return { "--of-three": 6, "--of-two": 6 };
  return { "--of-three": fromEnd <= [0, 4, 2][count % 3] ? 3 : 2, "--of-two": count % 2 === 1 && fromEnd <= 3 ? 2 : 3 };
}

const drawTiles = ifChanged((/** @type {string[]} */ resumable) => refill(tiles, allTiles.map(({ href, title, summary, picture, kind = "" }, index) =>
  el("a", { class: "panel table-tile", href, "data-key": href, style: spans(index) },
    el("div", { class: "picture", "aria-hidden": true }, picture ? el("img", { src: assetURL(picture), alt: "" }) : ["??", "??"].map(card)),
    el("div", { class: "row" }, el("h2", {}, title), resumable.includes(kind) && el("span", { class: "badge good" }, "Resume")),
    el("p", { class: "muted" }, summary)))));

const drawTables = ifChanged((/** @type {ReturnType<typeof tableRows>} */ { own, open }) => {
  refill(ownGames, tablePanel("Carry on", "Return", own));
  refill(openTables, tablePanel("Open tables", "Join", open));
});

/** @type {API.Table[]} */
let listed = [];
function drawGames() {
  drawTables(tableRows(listed));
  drawTiles(liveGames().filter((game) => game.player && !game.contest && game.version > 1).map(({ kind }) => kind));
}

/** @type {Part[]} */
const parts = [lobbyContests, ...await Promise.all(page.dataset.parts?.split(" ").map(partFrom) ?? [])];

/** @param {API.Lobby} lobby */
function drawLobby(lobby) {
  const panels = parts.map((part) => part(lobby));
  refill(current, panels.filter((panel) => panel && !panel.hasAttribute("data-past")));
  refill(season, lobbySeason(lobby));
  refill(past, panels.filter((panel) => panel && panel.hasAttribute("data-past")));
}
const drawPanels = ifChanged(drawLobby);

const heldByStaff = catalog.filter(({ house_only }) => house_only).map(({ kind }) => kind);
const [player, house] = await Promise.all([whoAmI(), readHouse(),
  liveList(["tables", "names", "contests", ...heldByStaff], () => /** @type {Promise<API.Lobby>} */ (get("/lobby")), (lobby) => {
    listed = lobby.tables;
    drawGames();
    return drawPanels({ ...lobby, tables: [] });
  })]);
const awaited = player && takeReturn();
if (awaited) location.replace(awaited);
onPlayerRead(drawGames);
drawGames();

const open = house.join === "open";
fill(page,
  player ? el("h1", { class: "greeting" }, "Take a seat, ", ownName(player)) : el("div", { class: "welcome" },
    el("h1", {}, "Take a seat"),
    el("p", { class: "muted" }, open && "Play at once, with 200.00 in play money. ", "The house commits to every shuffle before you play, and you can check it afterwards.")),
  !open && !player && membersPanel(house),
  ownGames, current, openTables, season, player && await recoveryOffer(player), tiles, past,
  el("p", { class: "muted welcome" }, "Chips have no value and cannot be bought. Bots are welcome: see ", el("a", { href: "/docs" }, "the API"), "."));
