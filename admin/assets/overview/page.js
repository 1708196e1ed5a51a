// The house at a glance.

import { get } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { dataTable, el, fill } from "/assets/dom.js";
import { byteSize, count, money, roundMoney, several } from "/assets/format.js";
import { variantInWords } from "/assets/scores.js";
import { percent } from "../reports/charts.js";
import { reportPanel } from "../reports/panel.js";
import { sumOf } from "../reports/period.js";
import { backupsPanel } from "./backups.js";
import { firstStepsPanel } from "./first-steps.js";
import { logAuditPanel } from "./log-audit.js";
import { rebuildPanel } from "./rebuild.js";
import { figure, mayAct, openPage } from "../staff.js";
import { forkAlert, witnessPanel } from "./witnesses.js";

/** @param {number} [share] */
const percentOrDash = (share) => (share === undefined ? el("span", { class: "muted" }, "–") : percent(share));

/** @param {API.PlayTotals[]} play */
const playTable = (play) => dataTable([
  ["Game", (row) => [el("a", { href: `/admin/games?kind=${row.kind}` }, kindTitle(row.kind)), " ", el("span", { class: "muted" }, row.variant && variantInWords(row.kind, row.variant))]],
  ["Games", (row) => count(row.games), "number"],
  ["Moves", (row) => count(row.moves), "number wide-only"],
  ["Chips in", (row) => money(row.chips_in), "number wide-only"],
  ["Chips out", (row) => money(row.chips_out), "number wide-only"],
  ["Wagered", (row) => money(row.wagered), "number wide-only"],
  ["Edge", (row) => percentOrDash(row.house_edge_pct), "number"],
  ["Expected", (row) => percentOrDash(row.expected_edge_pct), "number"],
], play);

await openPage(async (page) => {
  const [house, report, audit, backups] = await Promise.all([
    /** @type {Promise<API.Overview>} */ (get("/admin/overview")), reportPanel(), logAuditPanel(), mayAct ? backupsPanel() : undefined,
  ]);
  fill(page,
    backups?.alarms, house.witnesses && forkAlert(house.witnesses),
    el("div", { class: "row heading" }, el("h1", {}, "Overview"),
      el("a", { class: "button", href: "/admin/players" }, "Find a player"), el("a", { class: "button", href: "/admin/games" }, "Find a game")),
    backups && firstStepsPanel(house.first_steps, backups.folder),
    el("dl", { class: "figures" },
      figure("Players", el("a", { href: "/admin/players" }, count(house.players))),
      figure("Live games", el("a", { href: "/admin/games?result=live" }, count(house.live_games))),
      figure("Chips in", roundMoney(sumOf(house.play, "chips_in")), `${roundMoney(sumOf(house.play, "chips_out"))} paid out`),
      figure("In wallets", roundMoney(house.held), house.capped ? "at least: more was granted than can be counted" : `${roundMoney(house.granted)} granted`),
      figure("Log", byteSize(house.log_bytes), several(house.events, "event")),
      figure("Lag of the views", el("span", { class: house.lag > 0 && "amber" }, count(house.lag)), house.lag > 0 ? "events behind the log" : "Up to date")),
    report,
    el("section", { class: "panel", id: "play" }, el("h2", {}, "Play by game, since the start"),
      house.play.length === 0 ? el("p", { class: "muted nothing" }, "Nothing has been played yet.") : [
        playTable(house.play),
        el("p", { class: "muted footnote" }, "The edge is what players lost, as a share of what they wagered. The expected edge is that of the best play ",
          "in the long run: mistakes raise the actual one, and luck swings it widely over a few thousand bets. Practice games are left out. ",
          "Where players play each other, the house wagers nothing and has no edge: chips in and out are what they brought to the tables and took away."),
      ]),
    house.witnesses && witnessPanel(house.witnesses, house.cosigned ?? 0, house.events),
    backups?.panel, audit, mayAct && await rebuildPanel(),
    el("p", { class: "muted footnote", id: "version" }, `Baize ${house.version}`));
});
