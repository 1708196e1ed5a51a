// An audit's verdict, in plain words.

import { assuranceNote, restsOnTrust } from "./assurance.js";
import { el, loadStyles } from "./dom.js";
import { count, several, words } from "./format.js";
import { tagOf } from "./names.js";

loadStyles("/assets/verdict.css");

/** @type {Record<string, string>} */
const subjects = {
  format: "The log's form",
  sequence: "The order of events",
  root: "The log's hashes",
  inclusion: "In the signed log",
  signature: "The house's signature",
  commitment: "The promise made before play",
  seed: "The revealed seed",
  dealing: "The deal and the payments",
  frequency: "How often each ball came",
  beacon: "The public beacon",
  views: "What the pages show",
  void: "Voided",
  idle: "Closed as idle",
  credit: "Credited by staff",
  debit: "Debited by staff",
  grants: "Refills and the allowance",
  restore: "The log was restored",
  unfinished: "Not finished",
};

/** Notes beyond these are folded away, as a whole log can have thousands. */
const notesShown = 5;

/** An id in a detail, with the noun before it and the kind after it, if it has those. One in quotes is a value in the views, and stays as it is. */
const idInDetail = /((?:(?:[Gg]ame|[Cc]ontest|[Dd]raw|[Pp]layer) )?\b[gcp]_[a-z0-9]{20}\b(?!”)(?: \(\w+\))?)/;

/**
 * Words for a game, a contest or a player, as a link to its page if the reader has one.
 * @param {string} mention
 * @param {boolean} first It begins the sentence.
 */
function named(mention, first) {
  const [id] = /[gcp]_\w{20}/.exec(mention) ?? [""];
  const noun = /^\w+(?= [gcp]_)/.exec(mention)?.[0].toLowerCase() ?? { g: "game", c: "contest", p: "player" }[id[0]];
  const isHere = location.pathname.endsWith(id), forStaff = location.pathname.startsWith("/admin");
  const name = noun === "player" ? `player #${tagOf(id)}` : `${isHere ? "this" : "a"} ${noun}`;
  const text = first ? words(name) : name;
  if (isHere || (noun === "player" && !forStaff)) return text;
  return el("a", { href: `${forStaff ? "/admin" : ""}/${{ g: "games", c: "contests", p: "players" }[id[0]]}/${id}` }, text);
}

/**
 * A detail is worded for a line of a terminal: it has ids, and a failure's has no capital or full stop.
 * @param {string} detail
 */
export function sentence(detail) {
  const parts = (detail.endsWith(".") ? detail : `${detail}.`).replace(/"staff:s_\w+"/g, "a member of staff").replace(/"staff:([^"]*)"/g, "$1 (staff)").split(idInDetail);
  const opening = parts[0].charAt(0).toUpperCase() + parts[0].slice(1);
  return el("span", {}, opening, parts.slice(1).map((part, at) => (at % 2 ? part : named(part, at === 0 && !opening))));
}

/**
 * The audit names the verifier's flags, which mean nothing on a page.
 * @param {string} doubt
 */
const withoutCommands = (doubt) => doubt.replace(/the verifier's --\w+/g, "Baize's own verifier");

/**
 * @param {API.Check[]} checks
 * @param {"failed" | "passed" | "noted"} outcome
 */
const checkList = (checks, outcome) => checks.length > 0 && el("ul", { class: `verdict-checks ${outcome}` }, checks.map(({ name, detail }) =>
  el("li", {}, el("strong", {}, el("span", { class: "unseen" }, `${words(outcome)}: `), subjects[name] ?? words(name)),
    sentence(detail))));

/**
 * A verdict in one sentence.
 * @param {API.Verdict} verdict
 */
export function verdictLine(verdict) {
  const { ok, checks } = verdict;
  if (verdict.incomplete) return "Nothing is wrong so far. No card can be checked until the seed is revealed.";
  if (ok && verdict.contest_voided) return "The contest was voided, so this entry has no rank. The checks found no fault in its play.";
  if (ok && restsOnTrust(verdict)) return "The checks found no fault, but cannot rule out a chosen outcome.";
  const failures = checks.filter((check) => !check.ok).length;
  return ok ? "Every check passed." : `The audit failed: ${several(failures, "check does", "checks do")} not hold.`;
}

/** @param {API.Verdict} verdict */
export const verdictTone = (verdict) => (!verdict.ok ? "bad" : verdict.incomplete || verdict.contest_voided || restsOnTrust(verdict) ? "amber" : "good");

/** @param {API.Verdict} verdict */
export function verdictPanel(verdict) {
  const { assurance, assurance_detail: detail = "" } = verdict;
  const sound = verdict.checks.filter((check) => check.ok);
  const notes = sound.filter((check) => check.seq);
  return el("section", { class: `panel verdict ${{ good: "passed", amber: "qualified", bad: "failed" }[verdictTone(verdict)]}`, "aria-label": "Verdict" },
    el("h2", { class: verdictTone(verdict) }, verdictLine(verdict)),
    checkList(verdict.checks.filter((check) => !check.ok), "failed"),
    // A failed verdict shows its assurance only if that is a warning.
    assurance && (verdict.ok || restsOnTrust(verdict)) && assuranceNote({ assurance, detail }),
    checkList(sound.filter((check) => !check.seq), "passed"),
    checkList(notes.slice(0, notesShown), "noted"),
    notes.length > notesShown && el("details", {},
      el("summary", {}, `${count(notes.length - notesShown)} more to weigh`), checkList(notes.slice(notesShown), "noted")),
    verdict.unproved.length > 0 && [
      el("h3", {}, "What this does not prove"),
      el("ul", { class: "verdict-unproved muted" }, verdict.unproved.map((doubt) => el("li", {}, withoutCommands(doubt)))),
    ]);
}
