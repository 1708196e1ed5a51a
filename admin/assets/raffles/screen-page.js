// A raffle on the room's big screen. The organiser sets the pace of what is shown; the result is in the log before the first press.

import { prefix } from "/assets/api.js";
import { el, fill, loadStyles, quoted, refill, setTitle } from "/assets/dom.js";
import { holdingsOf } from "/assets/games/raffle/family.js";
import { called, chanceLine, familyChanceLine, fingerprint, numberLine, sizeLine } from "/assets/games/raffle/words.js";
import { isLocal } from "../link-panel.js";
import { mayOrganise, openPage, pageId } from "../staff.js";
import { askToRedraw } from "./acts.js";
import { keepDiceForm } from "./chance.js";
import { followFamily } from "./family.js";
import { mayRedraw } from "./prizes.js";
import { timeToGo } from "./words.js";

/** @import { Holding, Win } from "/assets/games/raffle/family.js" */

/** How many steps have been shown outlasts a reload. Each prize has two: its name, and then its winner. */
const stepKey = `raffle-screen:${pageId}`;

/**
 * What the room waits for in a raffle or a redraw that is not over.
 * @param {API.Raffle} raffle
 */
function waiting(raffle) {
  if (!raffle.entries_hash) return [el("p", { class: "huge" }, sizeLine(raffle)), el("p", {}, "Closes in ", timeToGo(raffle))];
  return [
    el("p", {}, `The list of ${sizeLine(raffle)} is sealed. Its fingerprint is`), fingerprint(raffle.entries_hash),
    el("p", {}, raffle.chance === "room" ? ["Note it down. ", timeToGo(raffle, "The dice can be rolled in ", "Now roll the dice, and type them below.")]
      : timeToGo(raffle, `${chanceLine(raffle)}. The draw is in `)),
  ];
}

await openPage(async (page) => {
  await Promise.all(["raffles", "screen"].map((name) => loadStyles(`/assets/admin/raffles/${name}.css`)));
  const head = el("header"), code = el("aside"), earlier = el("ol", { class: "earlier" }), controls = el("div", { class: "row controls" });
  const stage = el("div", { class: "stage", role: "status" }), dice = el("div", { hidden: true });
  const names = el("input", { type: "checkbox", name: "names", onchange: () => draw() });
  const screen = el("section", { class: "big-screen", "aria-label": "Big screen" }, head, el("div", { class: "centre" }, stage, dice, earlier), code, controls);
  let step = Number(sessionStorage.getItem(stepKey)), shown = "";
  /** @type {API.RaffleWinners[]} */
  let family;
  /** @type {API.RaffleView} */
  let view;

  /** @param {Win<API.RaffleWinners>} win */
  const nameOf = ({ winner }) => names.checked && winner.label && el("bdi", {}, winner.label);

  /** @param {Holding<API.RaffleWinners>} holding */
  function prizeOnStage({ prize, win, pending, forfeits }) {
    const title = el("h2", {}, `Prize ${prize}: `, el("bdi", {}, view.prizes[prize - 1]));
    if (step % 2 === 0) return [title, el("p", { class: "huge" }, "?")];
    return [
      title, pending && waiting(pending),
      win && [el("p", { class: "huge winner" }, called(view, win.number)), el("p", { class: "name" }, nameOf(win))],
      forfeits.slice(pending ? -1 : 0).map(({ number, redraw }) => el("p", { class: "muted" }, `Redrawn from ${called(view, number).toLowerCase()}: `, quoted(redraw.redraw?.reason))),
    ];
  }

  /** @param {number} by */
  function move(by) {
    step = Math.max(0, Math.min(step + by, 2 * family[0].winners.length));
    sessionStorage.setItem(stepKey, String(step));
    draw();
  }

  function draw() {
    const state = JSON.stringify([family, step, names.checked]);
    if (state === shown) return;
    shown = state;
    const [first] = family, holdings = holdingsOf(family), live = family.find(({ over }) => !over);
    const current = holdings[Math.floor(step / 2)], isOut = step % 2 === 1;
    const decider = current && (current.pending ?? current.win?.raffle);
    fill(head, el("p", {}, numberLine(first)), el("h1", {}, el("bdi", {}, first.title)),
      first.phase === "drawn" && el("p", { class: "muted" }, decider ? [decider.redraw && "Redraw: ", chanceLine(decider)] : familyChanceLine(family)));
    fill(stage, first.void ? el("p", { class: "huge" }, "Void") : !first.over ? waiting(first) : current ? prizeOnStage(current)
      : [el("h2", {}, holdings.length > 0 ? "The winners" : "Nobody entered"), live && waiting(live)]);
    keepDiceForm(dice, mayOrganise ? live : undefined, () => refresh());
    earlier.hidden = !dice.hidden;
    fill(earlier, holdings.slice(0, Math.floor(step / 2)).map(({ prize, win }) => el("li", {},
      el("bdi", {}, view.prizes[prize - 1]), ": ", el("strong", {}, win ? called(view, win.number) : "being redrawn"), " ", win && nameOf(win))));
    fill(code, el("img", { src: `${prefix}/raffles/${first.id}/qr.png`, alt: "A QR code of the raffle's public page" }),
      el("strong", {}, first.phase === "open" ? "Scan to enter" : "Scan to check"), el("small", {}, first.link),
      isLocal(first.link) && el("small", { class: "amber" }, "Phones cannot open this address. Open this page under the server's own name."));
    const standing = isOut && mayRedraw(family) && current?.win;
    refill(controls,
      current && el("button", { class: "primary", "data-key": "next", onclick: () => move(1) },
        !isOut ? "Show the winner" : current === holdings.at(-1) ? "Show all" : "Next prize"),
      step > 0 && el("button", { "data-key": "back", onclick: () => move(-1) }, "Back"),
      standing && el("button", { "data-key": "redraw", onclick: () => askToRedraw(standing, refresh, names.checked) }, "Redraw"),
      first.winners.some(({ label }) => label) && el("label", { class: "choice" }, names, "Show names"),
      document.fullscreenEnabled && el("button", { "data-key": "full", onclick: () => document.documentElement.requestFullscreen() }, "Full screen"),
      el("a", { class: "button", href: `/admin/raffles/${first.id}`, "data-key": "leave" }, "Leave"));
  }

  const refresh = await followFamily(pageId, (read, firstView) => {
    [family, view] = [read, firstView];
    draw();
  });
  // A presenter's clicker sends these keys.
  addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (by && !(target instanceof Element && target.closest("form"))) move(by);
  });
  setTitle("Big screen");
  fill(page, screen);
});
