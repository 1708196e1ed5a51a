// /play/KIND for a seated kind: the tables that there are, and a form to open another.

import { Problem } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { catalog } from "/assets/catalog.js";
import { byId, el, fill } from "/assets/dom.js";
import { whoAmI } from "../me.js";
import { optionFields } from "../games/new-game.js";
import { startGame } from "../games/start-game.js";
import { tableList } from "./list.js";

const named = new URLSearchParams(location.search).get("game");
if (named) location.replace(`/tables/${encodeURIComponent(named)}`);

const kind = /** @type {API.GameKind} */ (catalog.find((entry) => entry.kind === location.pathname.split("/")[2]));
const [module, player] = await Promise.all([boardModule(kind.kind), whoAmI()]);
const fields = optionFields(kind, module);
const trouble = el("p", { class: "bad trouble", role: "alert" });
const form = el("form", { class: "panel stack", onsubmit: open },
  el("h2", {}, "Open a table"), fields.nodes, trouble,
  el("button", { class: "primary", "data-key": "open" }, "Open a table"),
  el("p", { class: "muted" }, "You take the first seat, and get a link to send to the others."));

/** @param {Event} event */
async function open(event) {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    const game = await startGame(kind.kind, { options: fields.read() });
    // The form stays deaf until the table has come, and Back does not return to it.
    location.replace(`/tables/${game.id}`);
  } catch (error) {
    form.ariaBusy = "false";
    if (!(error instanceof Problem)) throw error;
    fill(trouble, error.message);
  }
}

document.title = `${kind.title} · Baize`;
fill(byId("page"), el("div", { class: "stack slim" },
  el("h1", {}, kind.title), el("p", { class: "muted" }, kind.summary), await tableList(player, kind.kind), form));
