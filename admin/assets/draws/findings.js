// What the audit of a history found wrong.

import { several } from "/assets/games/lotto/words.js";
import { el } from "../../dom.js";
import { count, words } from "../../format.js";

/** @import { Finding, Report } from "/assets/games/lotto/view.js" */

/** A file with a gap of years has hundreds of findings. Those beyond these are folded away. */
const findingsShown = 8;

/** @param {Finding[]} findings */
const rows = (findings) => el("ul", { class: "draws-findings" }, findings.map(({ kind, detail, draw }) =>
  el("li", {}, el("span", { class: "badge amber" }, words(kind)),
    el("span", {}, detail, " ", draw && el("a", { href: `?draw=${encodeURIComponent(draw)}` }, "Its timeline")))));

/** @param {Finding[]} findings */
export const findingList = (findings) => [
  findings.length > 0 && rows(findings.slice(0, findingsShown)),
  findings.length > findingsShown && el("details", {},
    el("summary", {}, `${count(findings.length - findingsShown)} more`), rows(findings.slice(findingsShown))),
];

/** @param {Report} report */
export const findingsPanel = ({ draws, findings }) => (findings.length === 0
  ? el("p", { class: "ruling", "data-tone": "good" }, el("strong", {}, "No findings"), ` in ${several(draws, "draw")}.`)
  : el("section", { class: "panel" }, el("h2", { class: "amber" }, `${several(findings.length, "finding")} in ${several(draws, "draw")}`), findingList(findings)));
