// Building the views again from the log, with its progress.

import { get } from "/assets/api.js";
import { el } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { sendAct } from "../send-act.js";
import { jobProgress } from "./progress.js";

/** @param {API.Rebuild} rebuild */
function describe({ running, done, error }) {
  if (running) return "Building the views again…";
  if (error) return `The rebuild failed, and the old views are still in use: ${error}`;
  if (done) return `The views were built again from ${count(done)} events.`;
  return "Every list and replay is read from SQLite views of the log. They can be built again while play goes on.";
}

/** A rebuild's status line and progress bar, and a function that starts one. */
export function rebuildProgress() {
  const { nodes, follow } = jobProgress("/admin/rebuild", "Events read", describe);

  const start = async () => follow(await sendAct({ what: "The rebuild", path: "/admin/rebuild", unkeyed: true }));
  return { nodes, follow, start };
}

export async function rebuildPanel() {
  const { nodes, follow, start } = rebuildProgress();
  follow(await get("/admin/rebuild"));
  return el("section", { class: "panel stack log-audit" },
    el("div", { class: "row" }, el("h2", {}, "The views"), el("button", { "data-key": "rebuild", onclick: start }, "Rebuild")),
    nodes);
}
