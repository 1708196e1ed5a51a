// The dialog that opens a contest.

import { getAll, Problem } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { catalog } from "/assets/catalog.js";
import { houseNow, readHouse } from "/assets/clock.js";
import { el, fill, labelled } from "/assets/dom.js";
import { centsIn, when } from "/assets/format.js";
import { unrankedLine } from "/assets/play/contests/terms.js";
import { optionFields } from "/assets/play/games/new-game.js";
import { confirmAct } from "../act.js";
import { lengthField, selectField, showField } from "../fields.js";
import { whoMayEnter } from "../who-may-enter.js";

export const contestKinds = catalog.filter(({ contests, off }) => contests && !off);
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

/**
 * @param {number} now The house's time.
 * @param {string} zone The house's time zone.
 */
function scheduleFields(now, zone) {
  const opens = el("input", { type: "datetime-local", name: "opens", max: "9998-12-31T00:00" });
  const opensAt = () => (opens.value ? Date.parse(opens.value) : now);
  const way = selectField("closing", [["after", "After a length of time"], ["at", "At a time of day"]]);
  const length = lengthField("Open for", "length");
  const time = el("input", { type: "time", name: "time", value: "20:00", required: true });
  const firstClose = el("p", { class: "muted", role: "status" });
  const atTime = el("div", { class: "stack" }, labelled("Time of day, by this device's time zone", time), firstClose);
  const repeat = el("input", { type: "checkbox", name: "repeat" });
  const every = lengthField("A contest closes every", "every");
  const series = el("div", { class: "stack" }, every.node,
    el("p", { class: "muted" }, `The next opens as each closes, with a new deal, until the series is stopped. It keeps its time of day in the house's time zone, ${zone}.`));

  function update() {
    showField(length.node, way.value === "after");
    showField(atTime, way.value === "at");
    showField(series, repeat.checked);
    every.suggest(way.value === "after" ? length.minutes() : 24 * 60);
    fill(firstClose, time.value && `It closes on ${when(nextAt(time.value, opensAt()))}.`);
  }

  update();
  return {
    node: el("div", { class: "stack", oninput: update },
      labelled("Opens, by this device's time zone. Leave it empty to open now.", opens), labelled("Closes", way), length.node, atTime, el("label", { class: "choice" }, repeat, "Repeat"), series),
    read: () => ({
      ...(opens.value && { opens_at: new Date(opensAt()).toISOString() }),
      // The close is the one that was shown, so that sending the form again is the same act.
      ...(way.value === "at" ? { closes_at: nextAt(time.value, opensAt()) } : { closes_in: length.read() }),
      ...(repeat.checked && { repeat: true, every: every.read() }),
    }),
  };
}

/**
 * Reads one amount a line, in cents.
 * @param {string} text
 */
const readPrizes = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean).map((line) => {
  const cents = centsIn(line);
  if (Number.isNaN(cents)) throw new Problem(422, { detail: `“${line}” is not a prize. Write one amount on each line, such as 50 or 12.50.` });
  return cents;
});

/** What a contest counts for, and whether bots may play for it. */
async function stakeFields() {
  const seasons = /** @type {API.Season[]} */ (await getAll("/seasons"));
  // A contest cannot join or leave a season later, so neither is the default.
  const season = selectField("season", [["", "Choose, since it cannot be changed later"], ...seasons.map(({ id, title }) => [id, title]), ["none", "None"]]);
  season.required = true;
  const prizes = el("textarea", { name: "prizes", rows: 3, inputmode: "decimal" });
  const bots = el("input", { type: "checkbox", name: "bots" });
  return {
    node: el("div", { class: "stack" },
      el("label", { class: "choice" }, bots, "Bots can enter too"), seasons.length > 0 && labelled("Season", season),
      labelled("Prizes in chips, if any: one on each line, from the first place down", prizes)),
    read: () => ({ bots: bots.checked, season: season.value === "none" ? "" : season.value, prizes: readPrizes(prizes.value) }),
  };
}

/** @param {() => unknown} after */
export async function askToOpen(after) {
  const [now, house, who, stakes] = await Promise.all([houseNow(), readHouse(), whoMayEnter(), stakeFields()]);
  const schedule = scheduleFields(now, house.time_zone);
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
    effect: "Everyone who enters plays the same deal, once, from the same purse.",
    field: el("div", { class: "stack" },
      labelled("Title. Anyone can read it, for good, so name nobody.", title), labelled("Game", game), optionsPlace, unranked, who.node, stakes.node, schedule.node),
    act() {
      if (!title.value.trim()) throw new Problem(422, { detail: "Give the contest a title." });
      const body = { title: title.value, kind: game.value, options: options[game.selectedIndex].read(), ...who.read(), ...stakes.read(), ...schedule.read() };
      return { what: `The contest “${title.value}”`, path: "/admin/contests", body };
    },
    done: (/** @type {API.Contest} */ contest) => `“${contest.title}” is open ${contest.opens_at ? `from ${when(contest.opens_at)} ` : ""}until ${when(contest.closes_at)}.`,
  });
}
