// /play/KIND for a seated kind: the tables that there are, and a form to open another.

import { boardModule } from "/assets/board.js";
import { catalog } from "/assets/catalog.js";
import { byId, el, fill, setTitle } from "/assets/dom.js";
import { replacePage, submitOnce } from "../actions.js";
import { whoAmI } from "../me.js";
import { optionFields } from "../games/new-game.js";
import { startGame } from "../games/start-game.js";
import { tableList } from "./list.js";

const named = new URLSearchParams(location.search).get("game");
if (named) location.replace(`/tables/${encodeURIComponent(named)}`);

const kind = /** @type {API.GameKind} */ (catalog.find((listed) => listed.kind === location.pathname.split("/")[2]));
const [module, player] = await Promise.all([boardModule(kind.kind), whoAmI()]);
const fields = optionFields(kind, module);
const trouble = el("p", { class: "bad trouble", role: "alert" });
const form = el("form", { class: "panel stack", onsubmit: submitOnce(trouble, open) },
  el("h2", {}, "Open a table"), fields.nodes, trouble,
  el("button", { class: "primary", "data-key": "open" }, "Open a table"),
  el("p", { class: "muted" }, "You take the first seat, and get a link to send to the others."));

async function open() {
  const game = await startGame(kind.kind, { options: fields.read() });
  await replacePage(`/tables/${game.id}`);
}

setTitle(kind.title);
fill(byId("page"), el("div", { class: "stack slim" },
  el("h1", {}, kind.title), el("p", { class: "muted" }, kind.summary), await tableList(player, kind.kind), form));
