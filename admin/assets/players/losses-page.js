// Who keeps losing to whom.

import { el, fill } from "/assets/dom.js";
import { openPage } from "../staff.js";
import { lossesTable } from "./losses.js";

await openPage(async (page) => {
  const table = lossesTable(25);
  fill(page,
    el("div", { class: "titled" }, el("h1", {}, "Who loses to whom"),
      el("p", { class: "muted" }, "Where players play each other for chips, this is what each has lost to another, less what they have won back. The largest comes first.")),
    el("section", { class: "panel", id: "losses", "aria-label": "Pairs of players" }, table.parts));
  addEventListener("popstate", () => table.show({}));
  await table.show({});
});
