// Building the views again from the log, with its progress.

import { get } from "../api.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { sendAct } from "./send-act.js";

/** @typedef {{running: boolean, done: number, total: number, error?: string}} Rebuild */

/** @param {Rebuild} rebuild */
function standing({ running, done, error }) {
  if (running) return "Building the views again…";
  if (error) return `The rebuild failed, and the old views are still in use: ${error}`;
  if (done) return `The views were built again from ${count(done)} events.`;
  return "Every list and replay is read from SQLite views of the log. They can be built again while play goes on.";
}

export async function rebuildPanel() {
  const status = el("p", { class: "muted", role: "status" });
  const progress = el("progress", { "aria-label": "Events read" });

  /** @param {Rebuild} rebuild */
  function show(rebuild) {
    if (status.textContent !== standing(rebuild)) status.textContent = standing(rebuild);
    Object.assign(progress, { hidden: !rebuild.running, max: rebuild.total || 1, value: rebuild.done });
    if (rebuild.running) setTimeout(async () => show(await get("/admin/rebuild")), 400);
  }

  show(await get("/admin/rebuild"));
  return el("section", { class: "panel stack log-audit" },
    el("div", { class: "row" }, el("h2", {}, "The views"),
      el("button", { "data-key": "rebuild", onclick: async () => show(await sendAct({ what: "The rebuild", path: "/admin/rebuild", unkeyed: true })) }, "Rebuild")),
    status, progress);
}
