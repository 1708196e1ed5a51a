// All that staff did, and by whom.

import { el, fill } from "/assets/dom.js";
import { param } from "/assets/place.js";
import { actColumns } from "./columns.js";
import { filterBar, period } from "../filters.js";
import { pagedTable } from "../lists.js";
import { playerPicker, sayWhose } from "../players/picker.js";
import { openPage } from "../staff.js";

await openPage(async (page) => {
  const whose = el("p", { class: "whose" });
  const clear = el("a", { class: "button quiet", href: "/admin/acts" }, "Clear filters");
  const table = pagedTable({ path: "/admin/acts", columns: actColumns, limit: 25, empty: "Staff did nothing that matches." });
  const by = { label: "Done by", control: el("input", { name: "by", placeholder: "A staff name, in full", autocomplete: "off", autocapitalize: "none" }) };
  const filters = filterBar([{ ...by, toAddress: (name) => name.trim() }, ...period("Done")], (values) => {
    clear.hidden = !location.search;
    return Promise.all([table.show({ ...values, player: param("player") }), sayWhose(whose, "What was done to")]);
  });
  const picker = playerPicker("Done to this player", (player) => filters.change({ player }));
  fill(page,
    el("div", { class: "row heading" }, el("h1", {}, "Staff acts"), clear),
    el("div", { class: "panel finder" }, picker, filters.elements),
    el("section", { class: "panel", "aria-label": "Acts found" }, whose, table.element));
  await filters.restore();
});
