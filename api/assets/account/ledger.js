// Every change to the player's wallet, in words.

import { ifProblem, Problem } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { dataTable, el, fill, labelled, quoted, refill } from "/assets/dom.js";
import { money, signedMoney, when, words } from "/assets/format.js";
import { ifChanged } from "/assets/live.js";
import { longList } from "../long-list.js";
import { onPlayerRead } from "../me.js";

/** @type {Record<string, string>} */
const sentences = { joined: "Your starting chips", refilled: "You took a refill", allowance_paid: "Your weekly allowance", credited: "Credit from staff", debited: "Debit by staff" };

/** @param {API.LedgerEntry} line */
function describe({ type, game, kind = "", reason, change, contest }) {
  const why = reason && [": ", quoted(reason)];
  if (contest) return [change < 0 ? "Prize taken back, as the ranks changed in " : "Prize in ", el("a", { href: `/contests/${contest}` }, "a contest")];
  if (!game) return [sentences[type] ?? words(type), why];
  const link = el("a", { href: `/games/${game}` }, kindTitle(kind));
  if (type === "voided") return ["Staff voided a game of ", link, why];
  return [change < 0 ? "Staked at " : "Paid out at ", link, why];
}

/**
 * A time on the chosen day in this device's time zone, in which the ledger's times are listed too.
 * @param {HTMLInputElement} day
 * @param {string} time
 */
const instant = (day, time) => day.value && new Date(`${day.value}T${time}`).toJSON();

export async function ledgerPanel() {
  const [from, to] = ["from", "to"].map((name) => el("input", { type: "date", name, max: "9998-12-31", onchange: show }));
  const { older, read } = longList("/me/ledger", "Older entries", show);
  const list = el("div", { class: "stack" });
  let latest = 0;

  async function show() {
    const request = ++latest;
    const query = { from: instant(from, "00:00"), to: instant(to, "23:59:59.999") };
    const entries = await /** @type {Promise<API.LedgerEntry[]>} */ (read(query)).catch(ifProblem((error) => error));
    if (request !== latest) return;
    if (from.value && to.value && from.value > to.value) return void fill(list, el("p", { class: "bad", role: "alert" }, "The first day is after the last."));
    if (entries instanceof Problem) return void fill(list, el("p", { class: "bad", role: "alert" }, entries.message));
    refill(list,
      entries.length === 0 ? el("p", { class: "muted" }, "Your chips did not change in that time.") : dataTable([
        ["What", (line) => [el("div", {}, ...describe(line)), el("small", { class: "muted" }, when(line.at))], "what"],
        ["Change", (line) => el("span", { class: line.change < 0 ? "bad" : "good" }, signedMoney(line.change)), "number"],
        ["Balance", (line) => money(line.balance), "number"],
      ], entries),
      older);
  }

  await show();
  const showIfChanged = ifChanged(show);
  onPlayerRead(({ balance }) => showIfChanged(balance));
  return el("section", { class: "panel stack", id: "ledger" },
    el("h2", {}, "Your ledger"), el("div", { class: "pair" }, labelled("From", from), labelled("To", to)), list);
}
