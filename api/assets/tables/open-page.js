// /play/KIND for a seated kind: the tables that there are, and a form to open another.

import { get } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { catalog } from "/assets/catalog.js";
import { byId, el, fill, refill, setTitle } from "/assets/dom.js";
import { ifChanged, liveList } from "/assets/live.js";
import { replacePage, submitOnce } from "../actions.js";
import { guestNameField } from "../guest-name.js";
import { onPlayerRead, whoAmI } from "../me.js";
import { lastChosen, optionFields, optionsOf } from "../games/new-game.js";
import { startGame } from "../games/start-game.js";
import { tablePanel, tableRows } from "./list.js";

const named = new URLSearchParams(location.search).get("game");
if (named) location.replace(`/tables/${encodeURIComponent(named)}`);

const kind = /** @type {API.GameKind} */ (catalog.find((listed) => listed.kind === location.pathname.split("/")[2]));
const [module, player] = await Promise.all([boardModule(kind.kind), whoAmI()]);
const lastOptions = player && lastChosen(kind.kind).then(optionsOf);
const guestName = guestNameField(player);

const tables = el("div", { class: "stack", id: "tables" });
const drawRows = ifChanged((/** @type {ReturnType<typeof tableRows>} */ { own, open }) =>
  refill(tables, tablePanel("Your tables", "Return", own), tablePanel("Open tables", "Join", open)));
/** @type {API.Table[]} */
let listed = [];
const drawTables = () => drawRows(tableRows(listed, kind.kind));
onPlayerRead(drawTables);
await liveList(["tables", "names"], () => /** @type {Promise<{items: API.Table[]}>} */ (get("/tables", { kind: kind.kind, limit: 20 })), ({ items }) => {
  listed = items;
  return drawTables();
});

const fields = optionFields(kind, module, await lastOptions);
const trouble = el("p", { class: "bad trouble", role: "alert" });
const form = el("form", { class: "panel stack", onsubmit: submitOnce(trouble, open) },
  el("h2", {}, "Open a table"), guestName.node, fields.nodes, trouble,
  el("button", { class: "primary", "data-key": "open" }, "Open a table"),
  el("p", { class: "muted" }, "You take the first seat, and get a link to send to the others."));

async function open() {
  await guestName.save();
  const game = await startGame(kind.kind, { options: fields.read() });
  await replacePage(`/tables/${game.id}`);
}

setTitle(kind.title);
fill(byId("page"), el("div", { class: "stack slim" },
  el("h1", {}, kind.title), el("p", { class: "muted" }, kind.summary), tables, form));
