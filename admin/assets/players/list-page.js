// Finding a player.

import { el, fill, labelled } from "/assets/dom.js";
import { money, when } from "/assets/format.js";
import { param } from "/assets/place.js";
import { selectField } from "../fields.js";
import { choice, filterBar } from "../filters.js";
import { pagedTable } from "../lists.js";
import { addMemberButton } from "./buttons.js";
import { badges, playerLink } from "./names.js";
import { searchBox, searchText } from "./picker.js";
import { mayOrganise, openPage } from "../staff.js";

/** @import { Columns } from "/assets/dom.js" */

/** An auditor is not shown outside ids. @type {Columns<API.Account>[number]} */
const outsideID = ["Outside id", (account) => account.outside_id, "outside-id"];

/** @param {API.Account} account */
function lastSeen({ came_in: cameIn, last_seen: seen, invited_until: until }) {
  if (cameIn) return seen ? when(seen) : el("span", { class: "muted" }, "Has not played");
  return [el("span", { class: "amber" }, "Not come in"), until && el("div", { class: "muted moment" }, `Invited until ${when(until)}`)];
}

/** @type {Columns<API.Account>} */
const columns = [
  ["Player", (account) => [playerLink(account.name, account.id), badges(account), el("div", { class: "muted moment narrow-only" }, lastSeen(account))]],
  ...(mayOrganise ? [outsideID] : []),
  ["Joined", (account) => account.came_in && when(account.joined_at), "wide-only"],
  ["Last seen", lastSeen, "wide-only"],
  ["Balance", (account) => money(account.balance), "number"],
];

await openPage(async (page) => {
  const box = searchBox();
  const table = pagedTable({ path: "/admin/players", columns, limit: 25, empty: "No player matches.", ways: ["Previous", "Next"] });
  const who = choice("Who", "who", [["members", "Members"], ["came_in", "Members who have come in"], ["waiting", "Members who have not"], ["guests", "Guests"], ["bots", "Bots"]]);
  const orders = [
    ["", "Best match"], ["name", "Name, A to Z"], ["-name", "Name, Z to A"], ["balance", "Highest balance"], ["-balance", "Lowest balance"],
    ["joined", "Joined last"], ["-joined", "Joined first"], ["last_seen", "Seen last"], ["-last_seen", "Longest away"],
  ];
  const filters = filterBar([who, { label: "Order", control: selectField("sort", orders) }], (values) => {
    box.value = param("q");
    const sort = values.sort.replace("-", "") || (param("q") ? "" : "name");
    return table.show({ q: param("q"), who: values.who, sort, reverse: values.sort.startsWith("-") ? "true" : "" });
  });

  /** @param {SubmitEvent} event */
  function search(event) {
    event.preventDefault();
    return filters.change({ q: searchText(box.value) });
  }

  fill(page,
    el("div", { class: "row heading" }, el("div", { class: "titled" }, el("h1", {}, "Players")),
      el("a", { class: "button", href: "/admin/losses", "data-key": "losses" }, "Who loses to whom"),
      mayOrganise && [addMemberButton(filters.restore), el("a", { class: "button", href: "/admin/invite", "data-key": "invite" }, "Invite members")]),
    el("form", { class: "panel finder", role: "search", onsubmit: search },
      el("div", { class: "find" },
        labelled(`Part of a name, a tag${mayOrganise ? ", an outside id" : ""} or the start of an id`, box), el("button", { class: "primary", "data-key": "find" }, "Find")),
      filters.elements),
    el("section", { class: "panel", "aria-label": "Players found" }, table.element));
  await filters.restore();
});
