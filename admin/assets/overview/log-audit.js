// The audit of the whole log: the last verdict, and the progress of a new one.

import { get, prefix, send } from "/assets/api.js";
import { el, fill } from "/assets/dom.js";
import { count, several, when } from "/assets/format.js";
import { verdictPanel } from "/assets/verdict.js";
import { jobProgress } from "./progress.js";
import { rebuildProgress } from "./rebuild.js";
import { mayAct } from "../staff.js";

/** @param {API.LogAudit} audit */
function describe({ running, stage, done, total, finished_at, error }) {
  if (stage === "views" && done === total) return "Step 3 of 3: comparing what the pages show with the log…";
  if (stage === "views") return "Step 2 of 3: working out from the log what the pages should show…";
  if (running) return `Step 1 of 3: checking ${count(total)} events…`;
  if (error) return `The audit could not be done: ${error}`;
  if (finished_at) return `The last audit read ${count(total)} events, and finished ${when(finished_at)}.`;
  return "No audit has been run since the server started. One deals every finished game again from its seed, adds up every wallet, and compares what the pages show with the log.";
}

/**
 * What to do about views that differ from the log.
 * @param {number} differences
 * @param {() => Promise<void>} auditAgain
 */
function repairOffer(differences, auditAgain) {
  const rebuild = rebuildProgress();
  const button = el("button", { class: "primary", "data-key": "repair", onclick: repair }, "Rebuild and audit again");

  async function repair() {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    if (await rebuild.start().finally(() => (button.ariaDisabled = "false"))) await auditAgain();
  }

  return el("div", { class: "ruling stack", id: "repair", "data-tone": "bad" },
    el("p", {}, el("strong", {}, "The pages do not show what the log says."),
      ` At this audit, the SQLite views that they are read from differed from it in ${several(differences, "place")}. `,
      "A rebuild makes them again from the log, while play goes on. It also erases the differences, so keep a copy of the list below."),
    mayAct ? [button, ...rebuild.nodes] : el("p", {}, "Ask an admin to rebuild the views from this page, and then run the audit again."));
}

export async function logAuditPanel() {
  const progress = jobProgress("/admin/audit", "Events checked", describe, show);
  const outcome = el("div", { class: "stack" });
  const run = el("button", { class: "primary", "data-key": "audit", onclick: start }, "Run an audit");

  async function start() {
    if (run.ariaDisabled === "true") return;
    run.ariaDisabled = "true";
    progress.follow(await send("POST", "/admin/audit").finally(() => (run.ariaDisabled = "false")));
  }

  /** @param {API.LogAudit} audit */
  function show(audit) {
    run.ariaDisabled = String(audit.running);
    const focused = outcome.contains(document.activeElement);
    fill(outcome, audit.view_differences ? repairOffer(audit.view_differences, start) : null, audit.verdict && verdictPanel(audit.verdict));
    if (focused) run.focus();
  }

  progress.follow(await get("/admin/audit"));
  return el("section", { class: "panel stack log-audit" },
    el("div", { class: "row" }, el("h2", {}, "Audit of the whole log"),
      el("div", { class: "row" }, run, el("a", { class: "button", href: `${prefix}/admin/log`, download: true }, "Download the log"))),
    progress.nodes, outcome);
}
