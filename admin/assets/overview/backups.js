// The house's own backups: an alarm when there is none to rely on, the list, and a button that makes one.

import { get, Problem } from "/assets/api.js";
import { dataTable, el, fill } from "/assets/dom.js";
import { byteSize, count, when } from "/assets/format.js";
import { confirmAct } from "../act.js";
import { sendAct } from "../send-act.js";

/**
 * @param {string} id
 * @param {string} heading
 * @param {string[]} paragraphs
 */
const alarm = (id, heading, ...paragraphs) => el("section", { class: "ruling stack", id, "data-tone": "bad", role: "alert" },
  el("h2", { class: "bad" }, heading), paragraphs.map((text) => el("p", {}, text)));

/**
 * @param {API.EarlierHouse[]} houses
 * @param {() => void} keepNewHouse
 */
function earlierAlarm(houses, keepNewHouse) {
  const section = alarm("earlier-house", "This is a new house, and an earlier one can be brought back",
    "The server found no house in its data folder, so it began this one. The earlier house's backups are safe. " +
    "To get it back, stop the server, run this command as the user that the server runs as, and start the server again. Nothing is deleted.");
  for (const { newest, command } of houses) {
    section.append(el("p", {}, el("strong", {}, newest.house ?? "A house without a name"), `, backed up on ${when(newest.at)} at event ${count(newest.events)}:`),
      el("pre", {}, command));
  }
  section.append(el("button", { "data-key": "keep-new-house", onclick: keepNewHouse }, "Keep the new house"));
  return section;
}

/**
 * @param {API.Backups} backups
 * @param {() => void} keepNewHouse
 */
const alarmsOf = ({ items: [newest], failure, restore, earlier }, keepNewHouse) => [
  earlier && earlierAlarm(earlier, keepNewHouse),
  failure && alarm("backup-failed", "The last backup failed", `${when(failure.at)}: ${failure.cause}.`,
    `${newest ? `The newest backup is from ${when(newest.at)}.` : "There is no backup."} The server tries again every few minutes.`),
  newest && !newest.verdict.ok && alarm("backup-unsound", "The newest backup does not pass its check", newest.verdict.checks[0].detail),
  restore?.recent && alarm("restored", "The house has gone back to an earlier copy",
    `${when(restore.at)}: ${restore.reason}.`,
    "What was played after that copy was made is lost. Live games, open contests and undrawn raffles were voided, and their stakes returned.",
    "Staff were signed out, so give each of them a new link under House."),
];

/** @param {number} seconds */
function interval(seconds) {
  if (seconds % 3600 === 0) return seconds === 3600 ? "hour" : `${count(seconds / 3600)} hours`;
  return seconds >= 120 ? `${count(Math.round(seconds / 60))} minutes` : `${seconds} seconds`;
}

/** @param {API.Backups} backups */
function listOf({ items, folder, every_seconds, kept }) {
  if (!folder) return el("p", { class: "amber" }, "This server keeps no backups of its own: they have been turned off.");
  return [
    el("p", { class: "muted" }, every_seconds ? `One is made every ${interval(every_seconds)}` : "They are made only on request", `, and the newest ${kept} are kept in `,
      el("code", {}, folder), ". They hold the house's keys. Copy them to another machine, in case this one is lost."),
    items.length === 0 ? el("p", { class: "muted nothing" }, "There is none yet.") : dataTable([
      ["Made", ({ at }) => when(at)],
      ["Events", ({ events }) => count(events), "number wide-only"],
      ["Size", ({ size }) => byteSize(size), "number"],
      ["Audit", ({ verdict }) => el("span", { class: `badge ${verdict.ok ? "good" : "bad"}` }, verdict.ok ? "Passed" : "Failed")],
    ], items),
  ];
}

/** Returns the alarms, for the top of a page, and the panel. Both are redrawn after "Back up now". */
export async function backupsPanel() {
  const alarms = el("div", { class: "stack" });
  const list = el("div", { class: "stack" });
  const button = el("button", { "data-key": "back-up", onclick: backUp }, "Back up now");

  async function refresh() {
    const backups = /** @type {API.Backups} */ (await get("/admin/backups"));
    fill(alarms, alarmsOf(backups, keepNewHouse));
    alarms.hidden = !alarms.hasChildNodes();
    fill(list, listOf(backups));
    button.hidden = !backups.folder;
    return backups;
  }

  const keepNewHouse = () => confirmAct({
    title: "Keep the new house", readers: false, after: refresh,
    effect: "The earlier house's members, chips and games are not in this one. Its backups stay in their folder, and it is not offered again.",
    act: () => ({ what: "The choice of the new house", path: "/admin/first-steps", body: { step: "new_house" }, unkeyed: true }),
    done: () => "The new house is kept.",
  });

  async function backUp() {
    Object.assign(button, { disabled: true, textContent: "Backing up…" });
    try {
      await sendAct({ what: "The backup", path: "/admin/backups", unkeyed: true });
    } catch (problem) {
      // The alarm says why the server made none. Any other trouble is told as that of any act.
      if (!(problem instanceof Problem) || problem.code !== "backup_failed") throw problem;
    } finally {
      Object.assign(button, { disabled: false, textContent: "Back up now" });
    }
    await refresh();
    if (!alarms.hidden) alarms.scrollIntoView({ block: "nearest" });
  }

  const { folder } = await refresh();
  return { alarms, folder, panel: el("section", { class: "panel stack log-audit", id: "backups" }, el("div", { class: "row" }, el("h2", {}, "Backups"), button), list) };
}
