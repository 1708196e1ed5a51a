// The audit of the whole log: the last verdict, and the progress of a new one.

import { get, prefix, send } from "../api.js";
import { el, fill } from "../dom.js";
import { count, when } from "../format.js";
import { verdictPanel } from "../verdict.js";

/** @import { Verdict } from "../verdict.js" */
/** @typedef {{running: boolean, done: number, total: number, started_at?: string, finished_at?: string, verdict?: Verdict, error?: string}} LogAudit */

const pollMs = 400;

/** @param {LogAudit} audit */
function standing({ running, total, finished_at, error }) {
  if (running) return `Checking ${count(total)} events…`;
  if (error) return `The audit could not be done: ${error}`;
  if (finished_at) return `The last audit read ${count(total)} events, and finished ${when(finished_at)}.`;
  return "No audit has been run since the server started. One deals every finished game again from its seed, and adds up every wallet.";
}

export async function logAuditPanel() {
  const status = el("p", { class: "muted", role: "status" });
  const progress = el("progress", { "aria-label": "Events checked" });
  const outcome = el("div");
  const run = el("button", { class: "primary", "data-key": "audit", onclick: start }, "Run an audit");

  async function start() {
    if (run.ariaDisabled === "true") return;
    run.ariaDisabled = "true";
    show(await send("POST", "/admin/audit").finally(() => (run.ariaDisabled = "false")));
  }

  /** @param {LogAudit} audit */
  function show(audit) {
    run.ariaDisabled = String(audit.running);
    // The same words set again would be read aloud again.
    if (status.textContent !== standing(audit)) status.textContent = standing(audit);
    Object.assign(progress, { hidden: !audit.running, max: audit.total || 1, value: audit.done });
    fill(outcome, audit.verdict && verdictPanel(audit.verdict));
    if (audit.running) setTimeout(async () => show(await get("/admin/audit")), pollMs);
  }

  show(await get("/admin/audit"));
  return el("section", { class: "panel stack log-audit" },
    el("div", { class: "row" }, el("h2", {}, "Audit of the whole log"),
      el("div", { class: "row" }, run, el("a", { class: "button", href: `${prefix}/admin/log`, download: true }, "Download the log"))),
    status, progress, outcome);
}
