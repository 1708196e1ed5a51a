// What the staff's pages share: who is signed in, and how a page opens.

import { Problem } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { words } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{id: string, name: string, joined_at: string, balance: number, banned: boolean}} Account */

/** The server refuses an auditor's changes. This only keeps them from being offered. */
export const mayAct = byId("who").dataset.role === "admin";

/**
 * Builds the page, or says why it cannot be shown.
 * @param {(page: HTMLElement) => Promise<void>} build
 */
export async function openPage(build) {
  const page = byId("page");
  page.ariaBusy = "true";
  try {
    await build(page);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(page, el("p", { class: "panel", role: "alert" }, error.message, " ", el("a", { href: "/admin/games" }, "Find a game")));
  } finally {
    page.ariaBusy = "false";
  }
}

/** The game or player that the page's address names. */
export const pageId = location.pathname.split("/")[3];

/**
 * A figure with its name, for a list of class "figures".
 * @param {string} name
 * @param {Child} value
 * @param {Child} [remark]
 */
export const figure = (name, value, remark) =>
  el("div", { class: "panel" }, el("dt", {}, name), el("dd", {}, value), remark && el("dd", { class: "remark" }, remark));

/**
 * Enough of an id to tell it from its neighbours in a list.
 * @param {string} id
 */
export const shortId = (id) => el("code", { title: id, class: "short-id" }, `${id.slice(0, 8)}…`);

/** @param {{over: boolean, result?: string, player?: string}} game */
export function resultBadge({ over, result = "over", player }) {
  // A public draw has many players, so "won" or "lost" would mislead.
  if (!player && result !== "voided") result = "drawn";
  const tone = { won: "good", lost: "bad", voided: "amber" }[result] ?? "muted";
  return el("span", { class: `badge ${over ? tone : "live"}` }, over ? words(result) : "Live");
}
