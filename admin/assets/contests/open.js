// The dialog that opens a contest.

import { Problem } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { catalog } from "/assets/catalog.js";
import { houseNow } from "/assets/clock.js";
import { el, fill, labelled } from "/assets/dom.js";
import { when } from "/assets/format.js";
import { unrankedLine } from "/assets/play/contests/terms.js";
import { optionFields } from "/assets/play/games/new-game.js";
import { confirmAct } from "../act.js";
import { lengthField, selectField, showField } from "../fields.js";
import { whoMayEnter } from "../who-may-enter.js";

export const contestKinds = catalog.filter(({ contests }) => contests);
const modules = await Promise.all(contestKinds.map(({ kind }) => boardModule(kind)));

/**
 * When this device's time zone next has a time of day.
 * @param {string} time Such as "20:00".
 * @param {number} now
 */
function nextAt(time, now) {
  const [hours, minutes] = time.split(":").map(Number);
  const at = new Date(now);
  if (at.setHours(hours, minutes, 0, 0) <= now) at.setDate(at.getDate() + 1);
  return at.toISOString();
}

/** @param {number} now The house's time. */
function scheduleFields(now) {
  const way = selectField("closing", [["after", "After a length of time"], ["at", "At a time of day"]]);
  const length = lengthField("Open for", "length");
  const time = el("input", { type: "time", name: "time", value: "20:00", required: true });
  const firstClose = el("p", { class: "muted", role: "status" });
  const atTime = el("div", { class: "stack" }, labelled("Time of day, by this device's time zone", time), firstClose);
  const repeat = el("input", { type: "checkbox", name: "repeat" });
  const every = lengthField("A contest closes every", "every");
  const series = el("div", { class: "stack" }, every.node,
    el("p", { class: "muted" }, "The next opens as each closes, with a new deal, until the series is stopped. It does not follow a change to or from summer time."));

  function update() {
    showField(length.node, way.value === "after");
    showField(atTime, way.value === "at");
    showField(series, repeat.checked);
    fill(firstClose, time.value && `It closes on ${when(nextAt(time.value, now))}.`);
  }

  update();
  return {
    node: el("div", { class: "stack", oninput: update }, labelled("Closes", way), length.node, atTime, el("label", { class: "choice" }, repeat, "Repeat"), series),
    read: () => ({
      // The close is the one that was shown, so that sending the form again is the same act.
      ...(way.value === "at" ? { closes_at: nextAt(time.value, now) } : { closes_in: length.read() }),
      ...(repeat.checked && { repeat: true, every: every.read() }),
    }),
  };
}

/** @param {() => unknown} after */
export async function askToOpen(after) {
  const [schedule, who] = await Promise.all([houseNow().then(scheduleFields), whoMayEnter()]);
  // The second half of a double click may have waited for the clock too.
  if (document.querySelector("dialog[open]")) return;
  const title = el("input", { name: "title", required: true, maxlength: 100, autocomplete: "off" });
  const game = selectField("kind", contestKinds.map((kind) => [kind.kind, kind.title]));
  const options = contestKinds.map((kind, i) => optionFields(kind, modules[i]));
  const optionsPlace = el("div", { class: "stack contest-options" }, options[0].nodes);
  const unranked = el("p", { class: "muted" }, unrankedLine(modules[0]));
  game.addEventListener("change", () => {
    fill(optionsPlace, options[game.selectedIndex].nodes);
    fill(unranked, unrankedLine(modules[game.selectedIndex]));
  });
  confirmAct({
    title: "Open a contest", readers: false, after,
    effect: "It opens at once. Everyone who enters plays the same deal, once, from the same purse.",
    field: el("div", { class: "stack" },
      labelled("Title. Anyone can read it, for good, so name nobody.", title), labelled("Game", game), optionsPlace, unranked, who.node, schedule.node),
    act() {
      if (!title.value.trim()) throw new Problem(422, { detail: "Give the contest a title." });
      const body = { title: title.value, kind: game.value, options: options[game.selectedIndex].read(), ...who.read(), ...schedule.read() };
      return { what: `The contest “${title.value}”`, path: "/admin/contests", body };
    },
    done: (/** @type {API.Contest} */ contest) => `“${contest.title}” is open until ${when(contest.closes_at)}.`,
  });
}
