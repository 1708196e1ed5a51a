// The house's settings and its staff.

import { get } from "/assets/api.js";
import { byId, dataTable, dialog, el, fill, labelled } from "/assets/dom.js";
import { when, words } from "/assets/format.js";
import { confirmAct } from "../act.js";
import { selectField } from "../fields.js";
import { linkField } from "../link-panel.js";
import { mayAct, openPage } from "../staff.js";
import { settingsForm } from "./settings.js";

const roles = { organiser: "runs contests and raffles, and adds members", auditor: "reads, and changes nothing", admin: "does everything" };
const list = el("div", { class: "stack" });

/** @param {API.NewStaff} [member] Someone on the staff already, who needs another link. */
function makeLink(member) {
  const name = el("input", { name: "name", required: true, maxlength: 64, autocomplete: "off" });
  const role = selectField("role", Object.entries(roles).map(([value, does]) => [value, `${words(value)}: ${does}`]));
  const whom = () => ({ name: member?.name ?? name.value, role: member?.role ?? role.value });
  confirmAct({
    title: member ? "Make a link" : "Add to the staff",
    effect: member ? `The link signs ${member.name} in on one more device.` : "You get a link to send them. All that they do is listed under this name.",
    field: member ? undefined : el("div", { class: "stack" }, labelled("Name", name), labelled("Role", role)),
    readers: false,
    act: () => ({ what: `The link for ${whom().name}`, path: "/admin/staff", body: whom(), unkeyed: true, personal: true }),
    done: () => `${whom().name} is on the staff.`,
    /** @param {API.StaffLink} link */
    after({ url, expires_at }) {
      dialog(`A link for ${whom().name}`, el("div", { class: "finder" },
        el("p", {}, "Send it to them alone. It works once, until ", when(expires_at), "."), linkField("Their link", url)));
      return showStaff();
    },
  });
}

/** @param {API.StaffMember} member */
const remove = ({ name }) => confirmAct({
  title: "Remove from the staff", effect: `Every link, sign-in and token of ${name} stops working. What they did stays on record.`, readers: false, grave: true,
  act: () => ({ what: `The removal of ${name}`, path: "/admin/revocations", body: { name }, unkeyed: true, personal: true }),
  done: () => `${name} is no longer on the staff.`, after: showStaff,
});

async function showStaff() {
  const { items } = /** @type {{items: API.StaffMember[]}} */ (await get("/admin/staff"));
  fill(list, items.length === 0 ? el("p", { class: "muted nothing" }, "Nobody has been added yet.") : dataTable([
    ["Name", ({ name, role }) => [el("div", { class: "reason" }, name), el("div", { class: "muted moment" }, words(role))]],
    ["Latest link", ({ linked_at }) => when(linked_at), "wide-only"],
    ["Actions", (member) => mayAct && el("div", { class: "row" },
      el("button", { "data-key": "link", onclick: () => makeLink(member) }, "New link"),
      member.name !== byId("who").dataset.name && el("button", { "data-key": "remove", onclick: () => remove(member) }, "Remove"))],
  ], items));
}

await openPage(async (page) => {
  const [settings] = await Promise.all([/** @type {Promise<API.Settings>} */ (get("/admin/settings")), showStaff()]);
  fill(page,
    el("div", { class: "row heading" }, el("h1", {}, "House and staff"), mayAct && el("button", { "data-key": "add", onclick: () => makeLink() }, "Add staff")),
    settingsForm(settings),
    el("section", { class: "panel", id: "staff" }, el("h2", {}, "Staff"), list,
      el("p", { class: "muted footnote" }, "Tokens that were made on the server’s command line are not listed.")));
});
