// A contest's rules, in words.

import { catalog, kindTitle } from "/assets/catalog.js";
import { el, termList } from "/assets/dom.js";
import { fieldName, fieldValue, money, ordinal, when, words } from "/assets/format.js";
import { seedRows } from "/assets/seeds.js";

/** @import { BoardModule } from "/assets/board.js" */

/**
 * @param {API.Contest} contest
 * @param {BoardModule} module
 */
export const optionLines = ({ options }, module) => Object.entries(options ?? {}).map(([name, value]) => {
  const { label = fieldName(name), choices = {} } = module.options?.[name] ?? {};
  return el("div", {}, `${label} — `, el("strong", {}, choices[String(value)] ?? words(fieldValue(name, value))));
});

/** @param {API.Contest} contest */
export const prizeList = ({ prizes }) => (prizes ?? []).map((cents, i) => `${ordinal(i + 1)}: ${money(cents)}`).join(" · ");

/** @param {BoardModule} module */
export const unrankedLine = ({ unranked = "" }) => `An entry is unranked if it is voided, or ended before any move. ${unranked}`;

/**
 * @param {API.Contest} contest
 * @param {BoardModule} module
 * @param {API.House} house
 */
export function terms(contest, module, house) {
  const kind = catalog.find((listed) => listed.kind === contest.kind);
  const options = optionLines(contest, module);
  const rows = [
    ["Game", `${kindTitle(contest.kind)}. ${kind?.summary ?? ""}`],
    ["Options", options.length > 0 && options],
    ["The deal", `The same for everyone. ${contest.winnable ? "It can be won: the solver has won it." : kind?.solver ? "It may be one that cannot be won." : ""}`],
    ["Purse", kind?.chips ? "Everyone starts with 200.00, and there is no refill. Your own chips are not at stake." : "No chips are at stake."],
    ["Prizes", contest.prizes && `${prizeList(contest)}. They are paid in chips at the close, and those who tie share. If staff change the ranks later, the prizes move too.`],
    ["Entries", `One each${contest.members_only ? ", for members only" : ""}. ${contest.bots ? "Bots can enter too. " : ""}You can go away and resume yours, on any device where you are signed in.`],
    ["The close", !contest.void_reason && `${when(contest.closes_at)}. An entry that is still in play then is ended as it stands.`],
    ["Ranks", "The highest score wins, and equal scores share a rank. Banned players are left out. Staff can disqualify an entry, and must say why."],
    ["Unranked", unrankedLine(module)],
  ];
  return [
    el("h2", {}, "Rules"), termList(rows),
    el("h3", {}, "What a contest cannot stop"),
    el("p", {}, "People can tell one another what they saw. ",
      house.join === "open" && !contest.members_only && "Guests can enter, so one person can look at the deal as a second guest. ",
      "Whoever runs the server can see the whole deal. ",
      kind?.screened && "After the close, staff see the entries whose choices were unlikely without knowing it."),
    el("details", {}, el("summary", {}, "The seeds"), termList(seedRows(contest, { contest: true }))),
  ];
}
