// The form that opens a raffle. It is a page, so that no stray key closes it on a long list.

import { houseNow } from "/assets/clock.js";
import { el, fill, handleSubmit, labelled, loadStyles } from "/assets/dom.js";
import { count, when } from "/assets/format.js";
import { confirmAct } from "../act.js";
import { lengthField, selectField } from "../fields.js";
import { mayOrganise, openPage } from "../staff.js";
import { whoMayEnter } from "../who-may-enter.js";
import { chanceField, sources } from "./chance.js";
import { entrantFields } from "./entrants.js";
import { doubts, totals } from "./preview.js";

/** @import { Game } from "/assets/api.js" */
/** @import { Previewed } from "../list-fields.js" */
/** @typedef {Pick<API.NewRaffle, "title" | "prizes" | "members_only" | "prizes_each">} Terms */

const most = { prizes: 100, prizeLength: 200, minutes: 366 * 1440 };

/**
 * The form is not stored, since it holds names, so the browser asks before it is lost.
 * @param {Event} leaving
 */
const askBeforeLeaving = (leaving) => leaving.preventDefault();

/** @param {string[]} prizes */
function faultIn(prizes) {
  const long = prizes.findIndex((prize) => [...prize].length > most.prizeLength);
  if (long >= 0) return `Prize ${long + 1} is longer than ${most.prizeLength} characters.`;
  if (prizes.length > most.prizes) return `That is ${count(prizes.length)} prizes, and a raffle may have ${most.prizes}.`;
  return prizes.length === 0 ? "Give at least one prize." : "";
}

/**
 * @param {Terms} terms
 * @param {{read: () => string, inWords: () => string}} close It may change with the source of chance.
 * @param {Awaited<ReturnType<typeof chanceField>>} chance
 * @param {Previewed<API.Preview>} [list]
 */
function askToOpen(terms, close, chance, list) {
  function sending() {
    const body = { ...terms, closes_in: close.read(), chance: chance.read() };
    // As a Blob, a list has time to cross a slow link, and its names stay out of the browser's storage.
    return list ? { body: new Blob([JSON.stringify({ ...body, ...list.fields })]), blobId: list.id + JSON.stringify(body) } : { body };
  }
  const source = el("p");
  const tellSource = () => fill(source, el("strong", {}, `${sources[chance.read()][0]}. `), sources[chance.read()][1], " ", close.inWords());
  tellSource();
  confirmAct({
    title: "Open this raffle", readers: false,
    effect: "The title and the prizes are public for good. Nothing can be changed afterwards, and a raffle that you void stays listed.",
    field: el("div", { class: "stack raffle-terms" },
      el("strong", {}, el("bdi", {}, terms.title)), el("ol", {}, terms.prizes.map((prize) => el("li", {}, el("bdi", {}, prize)))),
      el("p", {}, list ? totals(list.preview) : `${terms.members_only ? "Members" : "Players, guests too,"} enter themselves.`), source, list && doubts(list.preview)),
    act: () => ({ what: `The raffle “${terms.title}”`, path: "/admin/raffles", ...sending() }),
    reword(refusal) {
      const reworded = chance.offerDice(refusal);
      tellSource();
      return reworded;
    },
    done: () => "The raffle is open.",
    // Back must not lead to a form that is ready to open it again.
    after(/** @type {Game} */ game) {
      removeEventListener("beforeunload", askBeforeLeaving);
      location.replace(`/admin/raffles/${game.id}`);
    },
  });
}

await openPage(async (page) => {
  await loadStyles("/assets/admin/raffles/raffles.css");
  const heading = el("div", { class: "row heading" }, el("h1", {}, "Open a raffle"));
  if (!mayOrganise) {
    fill(page, heading, el("p", { class: "panel" }, "Only an organiser or an admin can open a raffle."));
    return;
  }
  const title = el("input", { name: "title", required: true, maxlength: 100, autocomplete: "off", dir: "auto" });
  const prizes = el("textarea", { name: "prizes", required: true, rows: 4, dir: "auto" });
  const length = lengthField("Closes in", "length");
  const closing = el("p", { class: "muted" });
  const entrants = entrantFields();
  const [who, chance] = await Promise.all([whoMayEnter(), chanceField("beacon")]);
  const each = selectField("prizes_each", [["one", "One prize a person"], ["any", "Each ticket can win"]]);
  const eachField = labelled("Someone with several tickets or rows", each);
  // A row pasted from a spreadsheet has tabs, which a prize may not.
  const prizeList = () => prizes.value.split("\n").map((line) => line.replaceAll("\t", " ").trim()).filter(Boolean);

  let now = await houseNow();
  function closeInWords() {
    const closes = when(new Date(now + length.minutes() * 60_000).toISOString());
    return `It closes at about ${closes}, and ${chance.read() === "room" ? "the dice can be rolled at any time in the week after that" : "is then drawn"}.`;
  }

  async function check() {
    const minutes = length.minutes();
    title.setCustomValidity(title.value.trim() ? "" : "Give the raffle a title.");
    prizes.setCustomValidity(faultIn(prizeList()));
    length.node.querySelector("input")?.setCustomValidity(minutes > most.minutes ? "A raffle closes within 366 days." : "");
    now = await houseNow();
    fill(closing, minutes > 0 && minutes <= most.minutes && closeInWords());
  }

  async function submit() {
    await check();
    const list = entrants.isList() ? await entrants.previewed() : undefined;
    if (list === null || document.querySelector("dialog[open]") || !form.reportValidity()) return;
    const ofEntrants = list ? { prizes_each: /** @type {Terms["prizes_each"]} */ (each.value) } : who.read();
    askToOpen({ title: title.value.trim(), prizes: prizeList(), ...ofEntrants }, { read: length.read, inWords: closeInWords }, chance, list);
  }

  const form = el("form", { class: "new-raffle", onsubmit: handleSubmit(submit) },
    el("section", { class: "panel stack", oninput: check }, el("h2", {}, "Title and prizes"),
      el("p", { class: "muted" }, "Anyone can read these, for good, so name nobody."),
      labelled("Title", title), labelled("Prizes, one a line. The first is drawn first.", prizes), length.node, closing, chance.node),
    el("section", { class: "panel stack", id: "entrants" }, el("h2", {}, "Entrants"), entrants.nodes, eachField, who.node),
    el("div", { class: "row" }, el("button", { class: "primary", "data-key": "review" }, "Review and open")));
  form.addEventListener("input", () => addEventListener("beforeunload", askBeforeLeaving));
  function followChoices() {
    // Nobody can join a list, and dice wait for the organiser, so a later close would only hold up the night.
    length.suggest(entrants.isList() && chance.read() === "room" ? 1 : 24 * 60);
    who.node.hidden = entrants.isList();
    eachField.hidden = !entrants.isList();
    return check();
  }
  form.addEventListener("change", followChoices);
  await followChoices();
  fill(page, heading, form);
});
