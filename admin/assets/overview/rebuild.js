// Building the views again from the log, with its progress.

import { get } from "/assets/api.js";
import { el, sleep } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { sendAct } from "../send-act.js";

/** @param {API.Rebuild} rebuild */
function standing({ running, done, error }) {
  if (running) return "Building the views again…";
  if (error) return `The rebuild failed, and the old views are still in use: ${error}`;
  if (done) return `The views were built again from ${count(done)} events.`;
  return "Every list and replay is read from SQLite views of the log. They can be built again while play goes on.";
}

/** A rebuild's words and bar, for a panel to place. */
export function rebuildProgress() {
  const status = el("p", { class: "muted", role: "status" });
  const progress = el("progress", { "aria-label": "Events read", hidden: true });

  /**
   * Resolves at the rebuild's end, with whether it went well.
   * @param {API.Rebuild} rebuild
   */
  async function follow(rebuild) {
    for (;; rebuild = await get("/admin/rebuild")) {
      if (status.textContent !== standing(rebuild)) status.textContent = standing(rebuild);
      Object.assign(progress, { hidden: !rebuild.running, max: rebuild.total || 1, value: rebuild.done });
      if (!rebuild.running) return !rebuild.error;
      await sleep(400);
    }
  }

  const start = async () => follow(await sendAct({ what: "The rebuild", path: "/admin/rebuild", unkeyed: true }));
  return { nodes: [status, progress], follow, start };
}

export async function rebuildPanel() {
  const { nodes, follow, start } = rebuildProgress();
  follow(await get("/admin/rebuild"));
  return el("section", { class: "panel stack log-audit" },
    el("div", { class: "row" }, el("h2", {}, "The views"), el("button", { "data-key": "rebuild", onclick: start }, "Rebuild")),
    nodes);
}
