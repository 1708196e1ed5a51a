// One page for a committee: a period's figures, raffles, contests and staff acts, and the audit's verdict.

import { get, getAll, send } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { dataTable, el, fill } from "/assets/dom.js";
import { count, day, entryCount, money, several, signedMoney } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { scoreOf } from "/assets/scores.js";
import { sentence, subjectOf, verdictLine } from "/assets/verdict.js";
import { inWords, isInWords } from "../acts/columns.js";
import { jobProgress } from "../overview/progress.js";
import { rafflesSection } from "../raffles/report.js";
import { openPage } from "../staff.js";
import { edgeCharts, timeCharts } from "./charts.js";
import { dateOf, house, periodBar, periodFigures, sumOf } from "./period.js";
import { dayOf, groupBy, heldIn, quoted, section, sentences } from "./sections.js";

/** @import { Figures, Period } from "./period.js" */

/** @param {API.Contest} contest */
async function tellContest({ id, title, kind, variant, closes_at: closesAt, entries, void_reason: voidReason }) {
  const which = [quoted(title), `, in ${kindTitle(kind)},`];
  if (voidReason) return [...which, " was voided: ", quoted(voidReason), "."];
  const { items } = /** @type {API.StandingList} */ (await get(`/contests/${id}/standings`, { limit: 10 }));
  const winners = items.filter(({ rank }) => rank === 1);
  const names = new Intl.ListFormat("en").format(winners.map(({ name }) => `\u2068${name}\u2069`));
  return [...which, ` closed on ${dayOf(closesAt)} with ${entryCount(entries)}. `,
    winners.length > 0 ? `${names} won, with ${scoreOf(kind, winners[0].score, variant)}.` : "Nobody was ranked."];
}

/** @type {Record<string, (acts: API.Act[]) => string>} What several acts of one type come to. */
const summed = {
  credited: (acts) => `Credited ${money(chipsOf(acts))} in all to ${playersOf(acts)}`,
  debited: (acts) => `Debited ${money(-chipsOf(acts))} in all from ${playersOf(acts)}`,
  member_made: (acts) => `Made ${several(acts.length, "member")}`,
  link_given: (acts) => `Made sign-in links for ${playersOf(acts)}`,
  contest_opened: (acts) => `Opened ${several(acts.length, "contest")}`,
  started: (acts) => `Opened ${count(acts.length)} raffles or draws`,
  voided: (acts) => `Voided ${several(acts.length, "game")}`,
  moved: (acts) => `Ended ${several(acts.length, "game")}`,
  backup_asked: (acts) => `Asked for ${several(acts.length, "backup")}`,
};
const chipsOf = (/** @type {API.Act[]} */ acts) => acts.reduce((sum, { change = 0 }) => sum + change, 0);
const playersOf = (/** @type {API.Act[]} */ acts) => several(new Set(acts.map(({ player }) => player)).size, "player");

/**
 * Puts together one person's acts of one type, where there are many. Any other act stays by itself.
 * @param {API.Act[]} acts
 */
function grouped(acts) {
  const alike = groupBy(acts, ({ by, type }) => `${type} ${by}`);
  const groupOf = (/** @type {API.Act} */ act) => alike.get(`${act.type} ${act.by}`) ?? [];
  return [...groupBy(acts, (act) => (act.type in summed && groupOf(act).length > 3 ? groupOf(act) : act)).values()];
}

/** @param {API.Act[]} acts The latest first. */
function tellActs(acts) {
  const [last] = acts, days = [...new Set([dayOf(acts[acts.length - 1].at), dayOf(last.at)])].join(" to ");
  const reasons = [...new Set(acts.map(({ reason }) => reason).filter((reason) => reason && !isInWords(last)))];
  return [el("strong", {}, staffName(last.by)), `, ${days}: `, acts.length > 1 ? summed[last.type](acts) : inWords(last), ". ",
    reasons.slice(0, 3).flatMap((reason) => [quoted(reason), " "]), reasons.length > 3 && `and ${several(reasons.length - 3, "other reason")}.`];
}

/** @param {Figures} figures */
function kindTable({ lines }) {
  const kinds = [...groupBy(lines.flatMap((line) => line.kinds), ({ kind }) => kind)];
  return kinds.length > 0 && dataTable([
    ["Game", ([kind]) => kindTitle(kind)],
    ["Games", ([, rows]) => count(sumOf(rows, "games")), "number"],
    ["Wagered", ([, rows]) => money(sumOf(rows, "wagered")), "number"],
    ["To players", ([, rows]) => signedMoney(sumOf(rows, "net")), "number"],
  ], kinds);
}

/**
 * Failures are told in full. Notes are only counted, since the acts behind them are told above.
 * @param {API.Verdict} verdict
 */
function tellVerdict(verdict) {
  const { checks, assurance_detail: assurance } = verdict;
  const notes = [...groupBy(checks.filter(({ ok, seq }) => ok && seq), ({ name }) => subjectOf(name).toLowerCase())];
  const told = checks.filter(({ ok, seq, name }) => !ok || (!seq && ["dealing", "wallets", "grants"].includes(name)));
  return [
    el("p", {}, el("strong", { class: !verdict.ok && "bad" }, verdictLine(verdict)), assurance && ` ${assurance}`),
    el("ul", {}, told.map(({ ok, detail }) => el("li", { class: !ok && "bad" }, sentence(detail)))),
    notes.length > 0 && el("p", {}, `The full verdict has notes on: ${notes.map(([subject, some]) => `${subject} (${count(some.length)})`).join(", ")}.`),
  ];
}

/** The audit is of the whole log. One is started if the last is older than the period's end, or than today. */
function auditSection() {
  const outcome = el("div", { class: "finder" });
  const progress = jobProgress("/admin/audit", "Events checked",
    (/** @type {API.LogAudit} */ { total, error, finished_at: at, running }) =>
      (error ?? (running || !at ? "The audit is running. Print the page once it has finished." : `The audit of all ${count(total)} events finished on ${dayOf(at)}.`)),
    (audit) => fill(outcome, !audit.running && audit.verdict && tellVerdict(audit.verdict)));
  /** @param {Period} period */
  async function cover({ to }) {
    const last = /** @type {API.LogAudit} */ (await get("/admin/audit"));
    const began = last.started_at && dateOf(last.started_at);
    progress.follow(last.running || (began && (began > to || began >= dateOf(house.time))) ? last : await send("POST", "/admin/audit"));
  }
  return { node: section("Audit", progress.nodes, outcome), cover };
}

await openPage(async (page) => {
  const report = el("div", { class: "stack", id: "committee" });
  const audit = auditSection();
  const bar = periodBar(async (figures) => {
    const { from, to } = figures;
    const [raffles, contests, acts] = await Promise.all([
      rafflesSection(figures),
      heldIn("/contests", figures).then((held) => sentences(/** @type {API.Contest[]} */ (held), tellContest)),
      getAll("/admin/acts", { from, to }).then((all) => sentences(grouped(all), tellActs, Infinity)),
      audit.cover(figures),
    ]);
    return () => fill(report,
      el("h1", {}, el("bdi", {}, house.name), `: ${day(from)} to ${day(to)}`),
      section("Play", periodFigures(figures), timeCharts(figures), kindTable(figures), edgeCharts(figures)),
      raffles, section("Contests", contests), section("What staff did", acts), audit.node,
      el("p", { class: "muted footnote" }, `Dates are in ${house.time_zone} time. Chips have no value and cannot be bought.`));
  });
  fill(page,
    el("div", { class: "panel finder screen-only" }, bar.elements, el("div", {}, el("button", { class: "primary", "data-key": "print", onclick: () => print() }, "Print"))),
    report);
  await bar.restore();
});
