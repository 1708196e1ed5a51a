// What staff did, in words.

import { el } from "/assets/dom.js";
import { day, money, when, words } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { lookUpContest } from "../contests/words.js";
import { playerLink } from "../players/names.js";
import { raffleLink } from "../raffles/words.js";

/** @import { Columns, Leaf } from "/assets/dom.js" */

/** @param {API.CorrectedResult} result */
const resultLink = ({ lottery, title, date }) =>
  el("a", { href: `/admin/draws?${new URLSearchParams({ lottery, from: date, to: date })}` }, `the ${title} result of ${day(date)}`);

/**
 * @param {API.Act} act
 * @returns {Leaf[]}
 */
export function inWords({ type, player, name = "", game = "", contest = "", season, reason, change = 0, result, import: file, shared, table, raffle, stake }) {
  const who = player && playerLink(name, player);
  const which = raffle ? [raffle.redraw ? "a redraw in " : "the raffle ", raffleLink(game, raffle.title)]
    : [el("a", { href: `/admin/games/${game}` }, player && !shared ? "a game" : table ? "a shared table" : "a public draw")];
  const whose = who && !shared ? [" of ", who] : [];
  const toWhom = shared && change > 0 ? [" to ", who] : [];
  switch (type) {
    case "credited": return stake ? [`Gave ${money(change)} to the house’s bot `, who, ", to play with"] : [`Credited ${money(change)} to `, who];
    case "debited": return [`Debited ${money(-change)} from `, who];
    case "banned": return ["Banned ", who];
    case "unbanned": return ["Unbanned ", who];
    case "voided": return ["Voided ", ...which, ...whose, change > 0 && `, returning ${money(change)}`, ...toWhom];
    // Staff cannot end a public game, so their move in one is its draw.
    case "moved": return [player && !shared || table ? "Ended " : "Rolled the dice of ", ...which, ...whose, change > 0 && `, which paid ${money(change)}`, ...toWhom];
    case "started": return ["Opened ", ...which];
    case "entrants_erased": return ["Erased the names in ", raffleLink(game, raffle?.title ?? "a raffle")];
    case "contest_opened": return ["Opened the contest ", lookUpContest(contest)];
    case "contest_stopped": return ["Stopped the series of ", lookUpContest(contest)];
    case "contest_voided": return ["Voided the contest ", lookUpContest(contest)];
    case "disqualified": return ["Disqualified ", who, " in ", lookUpContest(contest)];
    case "reinstated": return ["Reinstated ", who, " in ", lookUpContest(contest)];
    case "table_counted": return [season ? "Put " : "Took ", el("a", { href: `/admin/games/${game}` }, "a tournament"),
      ...(season ? [" in ", el("a", { href: `/admin/seasons/${season}` }, "a season")] : [" out of its season"])];
    case "season_opened": return ["Opened ", el("a", { href: `/admin/seasons/${season}` }, "a season")];
    case "imported": return ["Imported ", file && [el("a", { href: `/admin/draws?lottery=${file.lottery}` }, `${file.title} results`), ` from ${file.source}`]].flat();
    case "corrected": return ["Corrected ", result && resultLink(result)];
    case "name_erased": return ["Erased the name of ", who];
    case "link_given": return ["Made a sign-in link for ", who];
    case "members_invited": return ["Invited members"];
    case "player_changed": return ["Changed the account of ", who];
    case "grants_set": return ["Changed the refills or the allowance"];
    case "member_made": return ["Made ", who, " a member"];
    // The reason of each of these three holds what the act was about.
    case "tokens_revoked": return [`Revoked the tokens of ${reason}`];
    case "staff_added": return [`Made a staff link for ${reason}`];
    case "step_ticked": return [reason === "new_house" ? "Kept this house instead of an earlier one" : `Ticked off the first step “${reason}”`];
    case "settings_changed": return ["Changed the settings"];
    case "backup_asked": return ["Asked for a backup"];
    case "clock_confirmed": return ["Confirmed the server’s clock"];
    case "views_rebuilt": return ["Rebuilt the views"];
    default: return [words(type), ...whose];
  }
}

/**
 * Whether inWords has told an act's reason already.
 * @param {API.Act} act
 */
const isReasonTold = ({ type, stake }) => stake || ["tokens_revoked", "staff_added", "step_ticked"].includes(type);

/** @param {API.Act} act */
function actorLink({ by, stake }) {
  if (stake) return "the house";
  const name = staffName(by) || by;
  return el("a", { class: "reason", href: `/admin/acts?${new URLSearchParams({ by: name })}` }, name);
}

/** @type {Columns<API.Act>} */
export const actColumns = [
  ["Time", (act) => when(act.at), "wide-only"],
  ["What", (act) => [
    el("div", {}, inWords(act)),
    !isReasonTold(act) && act.reason && el("div", { class: "muted reason" }, act.reason),
    el("div", { class: "muted moment narrow-only" }, when(act.at), ", by ", actorLink(act)),
  ]],
  ["By", actorLink, "wide-only"],
];
