// Making members of a list, and their invitations as a spreadsheet and as cards to print.

import { ifProblem, randomHex } from "/assets/api.js";
import { el, fill, whileBusy } from "/assets/dom.js";
import { count, several } from "/assets/format.js";
import { publicLink } from "/assets/modules.js";
import { isLocal } from "../link-panel.js";
import { listFields } from "../list-fields.js";
import { sendAct } from "../send-act.js";
import { sheetPicker } from "../sheet-picker.js";
import { mayOrganise, openPage } from "../staff.js";
import { doubtFields } from "./doubts.js";

/** @param {string[]} warnings */
const warningLines = (warnings) => warnings.map((warning) => el("p", { class: "ruling", "data-tone": "amber" }, warning));

/** @param {API.MembersPreview} preview */
const totals = ({ people, known, doubts }) => `${several(people, "person", "people")}: ${count(people - known - doubts.length)} new, and ${count(known)} known already.`
  + (doubts.length > 0 ? ` ${count(doubts.length)} may be known: say below who they are.` : "");

/** @param {API.MembersPreview} preview */
const newcomers = ({ people, known, doubts, new: names }) => el("p", { class: "reason" },
  "These get a new wallet: ", names.map((name, i) => [i > 0 && ", ", el("bdi", {}, name)]), people - known - doubts.length > names.length ? ", and more." : ".");

/** @param {(answers: API.Proposal) => void} answered */
const columnPicker = (answered) => sheetPicker({
  roles: [["label", "Name"], ["id", "E-mail or number"]],
  onlyOne: ["id"],
  answer: (having) => ({ label: having("label").join("+") || "all", id: having("id").join() || "none" }),
  extras: () => [],
  answered,
});

/** @param {API.Invitation} invitation */
const card = ({ name, email, url = "", code, qr, expires }) => el("article", { class: "card-to-print" },
  el("img", { src: qr, alt: "The invitation as a QR code" }),
  el("div", {},
    el("h3", {}, el("bdi", {}, name)),
    email && el("p", {}, email),
    el("p", {}, "You are invited to ", el("bdi", {}, document.body.dataset.house), ". Scan this, or open ", el("strong", {}, `${new URL(url).host}/sign-in`), " and type:"),
    el("p", {}, el("code", {}, code)),
    el("p", {}, `It is yours alone, and works once, until ${expires}.`)));

/** @param {API.Invitations} made */
function invitations({ items, spreadsheet, warnings }) {
  const invited = items.filter(({ url }) => url);
  /** @param {Event} leaving */
  const holdBack = (leaving) => leaving.preventDefault();
  const kept = () => removeEventListener("beforeunload", holdBack);
  if (invited.length > 0) addEventListener("beforeunload", holdBack);
  addEventListener("afterprint", kept);
  const file = URL.createObjectURL(new Blob([spreadsheet], { type: "text/csv" }));
  return [
    el("section", { class: "panel finder screen-only", id: "invited" },
      el("h2", { tabindex: -1 }, several(invited.length, "invitation")),
      el("p", {}, `New members: ${count(items.filter((item) => item.new).length)}. Come in already, and so not invited: ${count(items.filter((item) => item.came_in).length)}. `,
        "Save or print the invitations now, since they are not shown again."),
      warningLines(warnings),
      el("div", { class: "row ticks" },
        el("a", { class: "button primary", href: file, download: "invitations.csv", "data-key": "download", onclick: kept }, "Download the spreadsheet"),
        invited.length > 0 && el("button", { "data-key": "print", onclick: () => print() }, "Print the cards"),
        el("a", { class: "button quiet", href: "/admin/players?who=waiting" }, "Who has not come in"))),
    el("div", { class: "cards-to-print" }, invited.map(card)),
  ];
}

await openPage(async (page) => {
  const heading = el("h1", { class: "screen-only" }, "Invite members");
  if (!mayOrganise) return void fill(page, heading, el("p", { class: "panel" }, "Only admins and organisers invite members."));
  const doubts = doubtFields();
  const list = listFields({
    path: "/admin/members/preview", most: "5,000 members", source: "The members", totals, picker: columnPicker,
    note: "Each gets a wallet and an invitation that works once, within 14 days. Someone who is a member already keeps their account and their name.",
    show: (/** @type {API.MembersPreview} */ read) => [
      el("p", { class: "reason" }, el("strong", {}, totals(read)), " ", read.reading), ...warningLines(read.warnings),
      read.known > 0 && read.new.length > 0 && newcomers(read), doubts.show(read.doubts),
    ],
  });

  /**
   * @param {string} title
   * @param {string} key
   * @param {() => Promise<{path: string, body?: Blob} | null>} request Gives null if there is nothing to send yet.
   */
  function inviting(title, key, request) {
    const trouble = el("p", { class: "bad", role: "alert" });
    async function invite() {
      const sending = await request();
      if (!sending) return;
      fill(page, heading, invitations(await sendAct({ ...sending, what: "The invitations", blobId: randomHex(), personal: true })));
      page.querySelector("h2")?.focus();
    }
    const onclick = () => whileBusy(page, () => invite().catch(ifProblem((error) => (trouble.textContent = error.message))));
    return [trouble, el("div", {}, el("button", { class: "primary", "data-key": key, onclick }, title))];
  }

  const address = publicLink("");
  fill(page, heading,
    isLocal(address) && warningLines([`Invitations would name ${address}, which works only on this machine. Start the server with --public-url and the address that members use.`]),
    el("section", { class: "panel finder" }, el("h2", {}, "From a list"), list.nodes, inviting("Make the invitations", "invite", async () => {
      const read = await list.previewed();
      const decisions = read && doubts.decisions();
      return decisions && { path: "/admin/members", body: new Blob([JSON.stringify({ ...read.fields, decisions })]) };
    })),
    el("section", { class: "panel finder" }, el("h2", {}, "Those who have not come in"),
      el("p", { class: "muted" }, "Each of ", el("a", { href: "/admin/players?who=waiting" }, "them"), " gets a new invitation. An earlier one still works until it runs out."),
      inviting("Invite the rest again", "invite-rest", async () => ({ path: "/admin/members/invitations" }))));
});
