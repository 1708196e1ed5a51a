// Finding a game. The filters are in the address, so a search can be sent to a colleague.

import { get, Problem } from "../api.js";
import { catalog } from "../catalog.js";
import { el, fill, labelled } from "../dom.js";
import { words } from "../format.js";
import { gameColumns, pagedTable } from "./lists.js";
import { openPage } from "./staff.js";

/** @import { Account } from "./staff.js" */

const minuteMs = 60_000;

/**
 * An instant as a datetime-local field holds it.
 * @param {string | null} instant
 */
function localTime(instant) {
  const time = new Date(instant ?? NaN);
  return Number.isNaN(time.getTime()) ? "" : new Date(time.getTime() - time.getTimezoneOffset() * minuteMs).toISOString().slice(0, 16);
}

/**
 * @param {string} local
 * @param {number} plusMs
 */
const instantOf = (local, plusMs) => local && new Date(new Date(local).getTime() + plusMs).toISOString();

await openPage(async (page) => {
  const box = el("input", {
    type: "search", name: "q", placeholder: "g_…, p_… or a link", autocomplete: "off", autocapitalize: "none", spellcheck: "false",
  });
  const kind = el("select", { name: "kind", onchange: filter },
    el("option", { value: "" }, "Any"), catalog.map((entry) => el("option", { value: entry.kind }, entry.title)));
  const result = el("select", { name: "result", onchange: filter },
    el("option", { value: "" }, "Any"), ["live", "won", "lost", "even", "voided"].map((value) => el("option", { value }, words(value))));
  const [from, to] = ["from", "to"].map((name) => el("input", { type: "datetime-local", name, max: "9999-01-01T00:00", onchange: filter }));
  const trouble = el("p", { class: "bad", role: "alert" });
  const whose = el("p", { class: "whose" });
  const clear = el("a", { class: "button quiet", href: "/admin/games" }, "Clear filters");
  const table = pagedTable({
    path: "/admin/games", columns: gameColumns, limit: 25, empty: "No game matches.", onTurn: (cursor) => note({ cursor }),
  });
  const form = el("form", { class: "panel finder", role: "search", onsubmit: search },
    el("div", { class: "find" }, labelled("Game id, player id or link", box), el("button", { class: "primary", "data-key": "find" }, "Find")),
    trouble,
    el("div", { class: "filters" }, labelled("Game", kind), labelled("Result", result), labelled("Started from", from), labelled("Started up to", to)));
  fill(page, el("div", { class: "row heading" }, el("h1", {}, "Games"), clear), form, el("section", { class: "panel", "aria-label": "Games found" }, whose, table.element));

  /** @param {Record<string, string>} changes To the address. An empty value takes its name out. */
  function note(changes) {
    const all = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes }).filter(([, value]) => value);
    history.pushState(null, "", all.length > 0 ? `?${new URLSearchParams(all)}` : location.pathname);
  }

  function filter() {
    note({ kind: kind.value, result: result.value, from: instantOf(from.value, 0), to: instantOf(to.value, minuteMs - 1), cursor: "" });
    return list();
  }

  /** @param {SubmitEvent} event */
  async function search(event) {
    event.preventDefault();
    const text = box.value.trim().toLowerCase();
    const [game, player] = [/\bg_[a-z0-9]+/, /\bp_[a-z0-9]+/].map((id) => id.exec(text)?.[0]);
    if (game) {
      await explaining(async () => {
        await get(`/games/${game}`);
        location.assign(`/admin/games/${game}${/#v=\d+/.exec(text)?.[0] ?? ""}`);
      });
    } else if (player || !text) {
      note({ player: player ?? "", cursor: "" });
      await list();
    } else {
      trouble.textContent = "There is no id in that. A game's begins with g_, and a player's with p_.";
    }
  }

  /** @param {() => Promise<void>} task */
  async function explaining(task) {
    trouble.textContent = "";
    await task().catch((error) => {
      if (!(error instanceof Problem)) throw error;
      trouble.textContent = error.message;
    });
  }

  function list() {
    const address = new URLSearchParams(location.search);
    const [player, kind, result, from, to, cursor] = ["player", "kind", "result", "from", "to", "cursor"].map((name) => address.get(name) ?? "");
    clear.hidden = address.size === 0;
    if (!player) fill(whose);
    return explaining(async () => {
      await table.show({ player, kind, from, to, ...(result === "live" ? { over: "false" } : { result }) }, cursor ? [cursor] : []);
      if (!player) return;
      fill(whose);
      const account = /** @type {Account} */ (await get(`/admin/players/${encodeURIComponent(player)}`));
      fill(whose, "The games of ", el("a", { href: `/admin/players/${account.id}` }, account.name));
    });
  }

  function restore() {
    const address = new URLSearchParams(location.search);
    box.value = address.get("player") ?? "";
    kind.value = address.get("kind") ?? "";
    result.value = address.get("result") ?? "";
    from.value = localTime(address.get("from"));
    to.value = localTime(address.get("to"));
    return list();
  }

  addEventListener("popstate", restore);
  await restore();
});
