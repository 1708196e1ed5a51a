// What the audit of a history found wrong.

import { drawName } from "/assets/games/lotto/words.js";
import { el } from "/assets/dom.js";
import { count, day, several, words } from "/assets/format.js";

/** @import { Leaf } from "/assets/dom.js" */
/** @typedef {(finding: API.Finding) => Leaf[]} Remedies Returns the buttons that correct a finding. */

/** A file with a gap of years has hundreds of findings. Those beyond these are folded away. */
const findingsShown = 8;

/**
 * The draw that a finding is about. One about a whole era has its dates in its detail.
 * @param {API.Finding} finding
 */
function subject({ date, until, draw, closes_at }) {
  if (draw && closes_at) return el("a", { href: `?draw=${encodeURIComponent(draw)}` }, drawName({ closes_at }));
  return [...new Set([date, until])].filter(Boolean).map((end) => day(end ?? "")).join(" to ");
}

/**
 * @param {API.Finding[]} findings
 * @param {Remedies} [remedies]
 */
const rows = (findings, remedies) => el("ul", { class: "draws-findings" }, findings.map((finding) => el("li", {},
  el("span", { class: "badge amber" }, words(finding.kind)), el("span", {}, el("strong", {}, subject(finding)), finding.detail),
  el("div", { class: "row" }, remedies?.(finding)))));

/**
 * @param {API.Finding[]} findings
 * @param {Remedies} [remedies]
 */
export const findingList = (findings, remedies) => [
  findings.length > 0 && rows(findings.slice(0, findingsShown), remedies),
  findings.length > findingsShown && el("details", {},
    el("summary", {}, `${count(findings.length - findingsShown)} more`), rows(findings.slice(findingsShown), remedies)),
];

/**
 * Says what an audit did not cover.
 * @param {Pick<API.Report, "unchecked" | "left_out" | "copies">} report
 */
export const caveats = ({ unchecked, left_out: leftOut, copies }) => [
  unchecked && `Missing draws were not checked from ${day(unchecked.from)} to ${day(unchecked.until)}, only long holes: the draw days are not known.`,
  leftOut && `The statistics leave out ${several(leftOut, "more draw")}.`,
  copies && "A result that is copied over several dates counts once.",
].filter(Boolean).join(" ");

/**
 * @param {API.Report} report
 * @param {Remedies} [remedies]
 */
export function findingsPanel(report, remedies) {
  const { draws, findings } = report, uncovered = caveats(report);
  if (findings.length === 0) {
    return el("p", { class: "ruling", "data-tone": "good" }, el("strong", {}, "No findings"), ` in ${several(draws, "draw")}. ${uncovered}`);
  }
  return el("section", { class: "panel" }, el("h2", { class: "amber" }, `${several(findings.length, "finding")} in ${several(draws, "draw")}`),
    uncovered && el("p", { class: "muted" }, uncovered), findingList(findings, remedies));
}
