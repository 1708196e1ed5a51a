// What the staff's pages share: who is signed in, and how a page opens.

import "./sign-in-state.js";
import { Problem } from "/assets/api.js";
import { byId, el, fill } from "/assets/dom.js";
import { words } from "/assets/format.js";
import { restoreScroll } from "/assets/place.js";
import { unjudged } from "/assets/scores.js";
import { showClock } from "./clock.js";
import { settleLeftActs } from "./send-act.js";

/** @import { Child } from "/assets/dom.js" */

/** The server refuses these changes to an auditor or an organiser. This only keeps them from being offered. */
export const mayAct = byId("who").dataset.role === "admin";

/** An organiser too may run contests and raffles. */
export const mayOrganise = mayAct || byId("who").dataset.role === "organiser";

/**
 * Builds the page, or says why it cannot be shown.
 * @param {(page: HTMLElement) => Promise<void>} build
 */
export async function openPage(build) {
  const page = byId("page");
  page.ariaBusy = "true";
  try {
    // Unanswered acts are settled first, so that the page shows their effects.
    if (mayOrganise) await settleLeftActs();
    const clockNotice = document.getElementById("clock");
    if (clockNotice) await showClock(clockNotice, mayAct);
    await build(page);
    restoreScroll();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    fill(page, el("p", { class: "panel", role: "alert" }, error.message, " ", el("a", { href: "/admin/games" }, "Find a game"),
      " or ", el("a", { href: "/admin/players" }, "a player"), "."));
  } finally {
    page.ariaBusy = "false";
  }
}

/** The game, player, contest or raffle that the page's address names. */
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
 * @param {string} what
 * @param {string} [reason]
 */
export const reasonLine = (what, reason) => reason && el("p", { class: "ruling", "data-tone": "amber" }, el("strong", {}, what), " ", el("bdi", {}, reason));

/** @param {{kind: string, over: boolean, result?: string, player?: string, seated?: boolean, players?: unknown[]}} game */
export function resultBadge({ kind, over, result = "over", player, players, seated = Boolean(players) }, isOnePlayers = false) {
  // A public draw or a table has many players, so "won" or "lost" would mislead.
  if (!player && result !== "voided" && !(isOnePlayers && seated)) result = seated ? "ended" : "drawn";
  if (result !== "voided") result = unjudged(kind) ?? result;
  const tone = { won: "good", lost: "bad", voided: "amber" }[result] ?? "muted";
  return el("span", { class: `badge ${over ? tone : "live"}` }, over ? words(result) : "Live");
}
