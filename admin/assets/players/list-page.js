// Finding a player.

import { el, fill, labelled } from "/assets/dom.js";
import { money, when } from "/assets/format.js";
import { param } from "../address.js";
import { filterBar } from "../filters.js";
import { pagedTable } from "../lists.js";
import { addMemberButton } from "./buttons.js";
import { badges, playerLink } from "./names.js";
import { searchBox, searchText } from "./picker.js";
import { mayOrganise, openPage } from "../staff.js";

/** @import { Columns } from "/assets/dom.js" */

/** An auditor is not shown outside ids. @type {Columns<API.Account>[number]} */
const outsideID = ["Outside id", (account) => account.outside_id, "outside-id"];

/** @type {Columns<API.Account>} */
const columns = [
  ["Player", (account) => [playerLink(account.name, account.id), badges(account)]],
  ...(mayOrganise ? [outsideID] : []),
  ["Joined", (account) => when(account.joined_at), "wide-only"],
  ["Balance", (account) => money(account.balance), "number"],
];

await openPage(async (page) => {
  const box = searchBox();
  const table = pagedTable({ path: "/admin/players", columns, limit: 25, empty: "No player matches.", ways: ["Previous", "Next"] });
  const filters = filterBar([], () => {
    box.value = param("q");
    return table.show({ q: param("q") });
  });

  /** @param {SubmitEvent} event */
  function search(event) {
    event.preventDefault();
    return filters.change({ q: searchText(box.value) });
  }

  fill(page,
    el("div", { class: "row heading" }, el("h1", {}, "Players"), mayOrganise && addMemberButton(filters.restore)),
    el("form", { class: "panel finder", role: "search", onsubmit: search },
      el("div", { class: "find" },
        labelled(`Part of a name, a tag${mayOrganise ? ", an outside id" : ""} or the start of an id`, box), el("button", { class: "primary", "data-key": "find" }, "Find")),
      filters.elements),
    el("section", { class: "panel", "aria-label": "Players found" }, table.element));
  await filters.restore();
});
