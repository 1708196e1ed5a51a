// The audit on a committee's page, in a few plain sentences.

import { get, send } from "/assets/api.js";
import { restsOnTrust } from "/assets/assurance.js";
import { el, fill } from "/assets/dom.js";
import { count, several } from "/assets/format.js";
import { sentence } from "/assets/verdict.js";
import { jobProgress } from "../overview/progress.js";
import { dateOf, house } from "./period.js";
import { dayOf, section } from "./sections.js";

/** @import { Period } from "./period.js" */

const mostFaultsTold = 3;

/** @param {API.Verdict} verdict */
function tellVerdict(verdict) {
  const faults = verdict.checks.filter(({ ok }) => !ok), restores = verdict.checks.filter(({ name }) => name === "restore");
  if (!verdict.ok) {
    return [
      el("p", { class: "bad" }, el("strong", {}, `No. The check found ${several(faults.length, "fault")}.`), " An admin can read it all on the overview."),
      el("ul", {}, faults.slice(0, mostFaultsTold).map(({ detail }) => el("li", {}, sentence(detail)))),
    ];
  }
  return el("p", {}, el("strong", {}, "Yes. "), "Every finished game was dealt and paid by its rules, and every player’s chips add up.",
    restsOnTrust(verdict) && " Some draws took their chance from the house’s own computer, so those rest on trust in whoever runs it.",
    restores.length > 0 && ` The records have been restored from a backup ${restores.length === 1 ? "once" : `${count(restores.length)} times`}.`);
}

/** The audit is of the whole log. One is started if the last is older than the period's end, or than today. */
export function auditSection() {
  const outcome = el("div");
  const progress = jobProgress("/admin/audit", "Records checked",
    (/** @type {API.LogAudit} */ { error, finished_at: at, running }) =>
      (error ?? (running || !at ? "The records are being checked. Print the page once that has finished." : `All the house’s records were checked on ${dayOf(at)}.`)),
    (audit) => fill(outcome, !audit.running && audit.verdict && tellVerdict(audit.verdict)));
  /** @param {Period} period */
  async function cover({ to }) {
    const last = /** @type {API.LogAudit} */ (await get("/admin/audit"));
    const began = last.started_at && dateOf(last.started_at);
    progress.follow(last.running || (began && (began > to || began >= dateOf(house.time))) ? last : await send("POST", "/admin/audit"));
  }
  return { node: section("Are the records in order?", outcome, progress.nodes), cover };
}
