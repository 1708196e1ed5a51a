// One of the house's draws: its timeline beside its checks.

import { get, ifProblem, prefix, Problem } from "/assets/api.js";
import { winnersTable } from "/assets/games/lotto/public.js";
import { timesOf } from "/assets/games/lotto/words.js";
import { el, fill } from "/assets/dom.js";
import { drawTime, words } from "/assets/format.js";
import { verdictPanel } from "/assets/verdict.js";
import { timeline } from "./timeline.js";

/** @import { Game } from "/assets/api.js" */

/**
 * @param {HTMLElement} page
 * @param {string} id
 */
export async function showDraw(page, id) {
  const path = `/games/${encodeURIComponent(id)}`;
  const game = /** @type {Game<API.LottoView>} */ (await get(path));
  const { view } = game;
  if (game.kind !== "lotto" || !view.closes_at) throw new Problem(404, { detail: "That game is not a public draw." });

  const checks = el("div", {}, el("p", { class: "panel muted" }, "Checking this draw…"));
  const [state, tone] = view.void ? ["Void", "amber"] : game.over ? ["Paid", "good"] : [words(view.phase), "live"];
  fill(page,
    el("div", { class: "row heading" },
      el("div", { class: "titled" },
        el("h1", {}, `Draw of ${drawTime(timesOf(game))} `, el("span", { class: `badge ${tone}` }, state)),
        el("p", { class: "muted" }, el("a", { href: "/admin/draws" }, "Draws"), ` · ${view.rules} rules · `, el("code", {}, game.id))),
      el("a", { class: "button", href: `/draws/${game.id}` }, "Public page"),
      el("a", { class: "button", href: `/admin/games/${game.id}` }, "Replay and check"),
      el("a", { class: "button", href: `${prefix}${path}/proof`, download: true }, "Download the proof")),
    el("div", { class: "draws-pair" },
      el("div", { class: "stack" },
        el("section", { class: "panel" }, el("h2", {}, "Timeline"), await timeline(game)),
        view.winners && el("section", { class: "panel" }, el("h2", {}, "Winners"), winnersTable(view.winners))),
      checks));

  await /** @type {Promise<API.Verdict>} */ (get(`${path}/audit`)).then(
    (verdict) => fill(checks, verdictPanel(verdict)),
    ifProblem(({ message }) => fill(checks, el("p", { class: "panel bad", role: "alert" }, `This draw could not be checked. ${message}`))));
}
