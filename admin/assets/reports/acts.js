// What staff did, on a committee's page: one line for each sort of act, however many there were.

import { el } from "/assets/dom.js";
import { count, money, several, words } from "/assets/format.js";
import { staffName } from "/assets/names.js";
import { inWords } from "../acts/columns.js";
import { entrantsErased, rafflesOpened } from "../raffles/report.js";
import { fewOf, groupBy, quoted, section, sentences } from "./sections.js";

/** @typedef {(acts: API.Act[]) => string} Summary */

/** @type {Summary} */
const chips = (acts) => money(Math.abs(acts.reduce((sum, { change = 0 }) => sum + change, 0)));
/** @type {Summary} */
const times = (acts) => (acts.length === 1 ? "once" : `${count(acts.length)} times`);
/** @type {Summary} */
const games = (acts) => several(new Set(acts.map(({ game }) => game)).size, "game or draw", "games or draws");
/** @type {Summary} */
const players = (acts) => several(new Set(acts.map(({ player }) => player)).size, "player");
/** @type {Summary} */
const names = (acts) => fewOf([...new Map(acts.map(({ player, name = "" }) => [player, name])).values()]);

/** @type {Record<string, Summary>} */
const summaries = {
  credited: (acts) => `Gave ${chips(acts)} in chips to ${players(acts)}`,
  stake: (acts) => `Gave the house’s bots ${chips(acts)} in chips to play with`,
  debited: (acts) => `Took ${chips(acts)} in chips from ${players(acts)}`,
  banned: (acts) => `Banned ${names(acts)}`,
  unbanned: (acts) => `Lifted the ban on ${names(acts)}`,
  disqualified: (acts) => `Disqualified ${names(acts)}`,
  reinstated: (acts) => `Reinstated ${names(acts)}`,
  voided: (acts) => `Cancelled ${games(acts)}`,
  moved: (acts) => `Ended or rolled the dice for ${games(acts)}`,
  started: rafflesOpened,
  contest_opened: (acts) => `Opened ${several(acts.length, "contest")}`,
  contest_stopped: (acts) => `Stopped ${several(acts.length, "series", "series")} of contests`,
  contest_voided: (acts) => `Cancelled ${several(acts.length, "contest")}`,
  season_opened: (acts) => `Opened ${several(acts.length, "season")}`,
  table_counted: (acts) => `Chose the season of ${several(new Set(acts.map(({ game }) => game)).size, "tournament")}`,
  member_made: (acts) => `Added ${several(acts.length, "member")}`,
  members_invited: (acts) => `Made invitations ${times(acts)}`,
  link_given: (acts) => `Made sign-in links for ${players(acts)}`,
  player_changed: (acts) => `Changed the name or the account of ${players(acts)}`,
  entrants_erased: entrantsErased,
  imported: (acts) => `Added lottery results ${times(acts)}`,
  corrected: (acts) => `Corrected ${several(acts.length, "lottery result")}`,
  staff_added: (acts) => `Gave staff access to ${fewOf([...new Set(acts.map(({ reason }) => reason))])}`,
  tokens_revoked: (acts) => `Took staff access from ${fewOf([...new Set(acts.map(({ reason }) => reason))])}`,
  settings_changed: (acts) => `Changed the settings ${times(acts)}`,
  backup_asked: (acts) => `Did routine upkeep, such as a backup, ${times(acts)}`,
};

/** @type {Record<string, string | undefined>} These are told with another type. */
const toldWith = {
  name_erased: "player_changed", grants_set: "settings_changed", views_rebuilt: "backup_asked", clock_confirmed: "backup_asked", step_ticked: "backup_asked",
};

/** A committee will ask why these were done. */
const needReasons = ["credited", "debited", "banned", "disqualified", "voided", "contest_voided", "corrected"];

/** @param {[type: string, acts: API.Act[]]} alike */
function tellActs([type, acts]) {
  const byReason = needReasons.includes(type) ? [...groupBy(acts, ({ reason }) => reason)].sort(([, a], [, b]) => b.length - a.length) : [];
  return [
    summaries[type]?.(acts) ?? (acts.length === 1 ? inWords(acts[0]) : `${words(type)}, ${times(acts)}`),
    byReason.length > 0 && [": ", quoted(byReason[0][0])], byReason.length > 1 && ` and ${several(byReason.length - 1, "other reason")}`, ". ",
    el("span", { class: "muted" }, `By ${fewOf([...new Set(acts.map(({ by, stake }) => (!stake && staffName(by)) || "the house"))])}.`),
  ].flat();
}

/** @param {API.Act[]} acts */
export async function actsSection(acts) {
  const order = Object.keys(summaries);
  const alike = [...groupBy(acts, ({ type, stake }) => (stake ? "stake" : toldWith[type] ?? type))].sort(([a], [b]) => order.indexOf(b) - order.indexOf(a));
  return section("What staff did", await sentences(alike, tellActs, Infinity));
}
