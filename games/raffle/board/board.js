// The raffle's board: its prizes, and the number that wins each.

import { get } from "/assets/api.js";
import { buildAssurance } from "/assets/assurance.js";
import { beat, el, fill, motion, refill } from "/assets/dom.js";
import { count, entryCount, several, words } from "/assets/format.js";
import { fateOf, firstNumber, historyOf, lineFrom, prizeAtStart, readFamily } from "./family.js";
import { clockLine, fateLine, quoted, raffleLink, redrawLine, standing } from "./words.js";

export { derive } from "./derive.js";
export { home } from "./words.js";

/** @import { Game, Move } from "/assets/api.js" */
/** @import { BoardModule, Scene } from "/assets/board.js" */
/** @import { Child } from "/assets/dom.js" */

/** The longest that the animation takes for one winner, and for the whole draw. */
const [winnerMs, drawMs] = [1400, 9000];

/** A screen reader is told this many winners, and finds the rest in the list. */
const mostAnnounced = 10;

const stages = /** @type {const} */ ({ open: "open", listing: "open", sealed: "sealed", drawn: "over", void: "void" });

/** @type {Record<string, string | undefined>} */
const moveNames = { add: "Log a part of the list", seal: "Seal the list", draw: "Draw the winners" };

/** @param {Move} move */
export const say = ({ type }) => moveNames[type] ?? words(type);

/** @param {string} id */
export const titleOf = async (id) => /** @type {API.Raffle} */ (await get(`/raffles/${id}`)).title;

/** @type {NonNullable<BoardModule["ownOutcome"]>} */
export async function ownOutcome(id) {
  const [{ view }, family] = await Promise.all([/** @type {Promise<Game<API.RaffleView>>} */ (get(`/games/${id}`)), readFamily(id)]);
  const line = lineFrom(id, family);
  const fate = view.yours && fateOf(line, view.yours.entry);
  return { title: view.title, told: fate ? fateLine(fate, line, view.prizes) : [] };
}

/**
 * Entries and prizes go by their numbers in the first raffle, on a redraw's board too.
 * @param {Scene<API.RaffleView>} scene
 * @param {API.Raffle[]} family Empty until a first raffle is over.
 * @param {number} [out] How many winners have come out, while the draw is acted out.
 */
const prizeRows = ({ id, view }, family, out) => view.prizes.map((text, i) => {
  const winner = i < (out ?? Infinity) ? view.winners[i] : undefined;
  const { holder, forfeits } = winner ? historyOf(family, id, i + 1, winner.entry) : { holder: undefined, forfeits: [] };
  const yours = view.yours && holder === firstNumber(family, id, view.yours.entry);
  const unwon = view.phase === "void" || (view.phase === "drawn" && !view.winners[i]);
  const state = holder ? "won" : unwon ? "unwon" : i === out ? "next" : "waiting";
  const place = view.redraw ? prizeAtStart(family, family.find((raffle) => raffle.id === id), 1) : i + 1;
  return el("li", { "data-state": state, class: i + 1 === out && "fresh" },
    el("span", { class: "raffle-place" }, el("span", { class: "unseen" }, "Prize "), place),
    el("span", { class: "raffle-prize" }, el("bdi", {}, text), yours && [" ", el("span", { class: "badge good" }, "Your entry")],
      winner && view.redraw && el("small", {}, `Entry ${count(firstNumber(family, id, winner.entry))} is line ${count(winner.entry)} of this redraw's list.`),
      forfeits.map(({ from, redraw }) => el("small", {}, raffleLink(redraw.id, "Redrawn"), ` from entry ${count(from)}: `, quoted(redraw.redraw?.reason ?? "")))),
    el("span", { class: "raffle-stub", "aria-hidden": !holder && !unwon }, holder ? [el("small", {}, "Entry "), count(holder)] : unwon ? "Nobody" : "?"));
});

/**
 * @param {Scene<API.RaffleView>} scene
 * @param {API.Raffle[]} family
 */
function announcement({ id, view: { winners, prizes } }, family) {
  const told = winners.slice(0, mostAnnounced).map(({ prize, entry }) => {
    const { holder } = historyOf(family, id, prize, entry);
    return holder ? `Entry ${holder} wins ${prizes[prize - 1]}. ` : `${prizes[prize - 1]} is being redrawn. `;
  });
  return told.join("") + (winners.length > mostAnnounced ? `${winners.length - mostAnnounced} more winners are in the list of prizes.` : "");
}

/**
 * Redraws a part only if its words change: a live region is read out whenever it is written to, and most events are other people's entries.
 * @param {HTMLElement} part
 * @param {Child[]} children
 */
function refillIfChanged(part, ...children) {
  const next = el("div", {}, ...children);
  if (next.innerHTML !== part.innerHTML) refill(part, [...next.childNodes]);
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const head = el("div", { class: "raffle-head" });
  const clock = el("p", { class: "raffle-clock" });
  const status = el("div", { class: "raffle-status", role: "status", tabindex: -1 });
  const own = el("p", { class: "raffle-own", role: "status" });
  const enter = el("button", { class: "primary", "data-key": "enter", onclick: () => table?.play({ type: "enter" }, { guard: true }) }, "Enter the raffle");
  const prizes = el("ol", { class: "raffle-prizes", "aria-label": "Prizes" });
  const assurance = buildAssurance();
  const root = el("div", { class: "raffle" }, head, clock, status, enter, own, prizes, assurance.node);

  /** @type {Scene<API.RaffleView> | undefined} */
  let last;

  /**
   * @param {Scene<API.RaffleView>} scene
   * @param {API.Raffle[]} family
   */
  async function actOut(scene, family) {
    const { view } = scene;
    refillIfChanged(status, el("strong", {}, "Drawing…"));
    for (let out = 0; out <= view.winners.length; out++) {
      fill(prizes, prizeRows(scene, family, out));
      await beat(out < view.winners.length ? Math.min(winnerMs, drawMs / view.winners.length) : 400);
    }
  }

  /**
   * @param {Scene<API.RaffleView>} scene
   * @param {API.Raffle[]} family
   */
  function showResult(scene, family) {
    const { id, view } = scene, line = scene.over ? lineFrom(id, family) : [];
    const [heading, ...detail] = standing(view, line[0]);
    refillIfChanged(status, el("strong", {}, heading), el("span", {}, detail), el("span", { class: "unseen" }, announcement(scene, family)));
    refillIfChanged(prizes, prizeRows(scene, family));
    const fate = view.yours && line.length > 0 && fateOf(line, view.yours.entry);
    refillIfChanged(own, view.yours && el("strong", {}, `You are entry ${count(firstNumber(family, id, view.yours.entry))}.`), fate && [" ", fateLine(fate, line, view.prizes)]);
    own.classList.toggle("won", Boolean(fate && fate.state === "won"));
  }

  return {
    /** @param {Scene<API.RaffleView>} scene */
    async draw(scene) {
      const { id, view } = scene, before = last?.id === id ? last.view : undefined;
      const focused = document.activeElement === enter;
      last = scene;
      if (!root.isConnected) fill(felt, root);
      if (table) assurance.show(id, stages[view.phase]);
      refillIfChanged(head, el("h2", {}, el("bdi", {}, view.title)),
        view.redraw && el("p", {}, redrawLine(view.redraw)),
        el("p", {}, `${several(view.prizes.length, "prize")} · ${entryCount(view.entries)}`, view.total_weight > view.entries && ` · weight ${count(view.total_weight)} in all`));
      if (view.phase !== before?.phase) fill(clock, clockLine(view, table !== null));
      enter.hidden = !scene.moves.some(({ type }) => type === "enter");
      if (focused && enter.hidden) status.focus({ preventScroll: true });

      const justDrawn = before?.winners.length === 0 && view.winners.length > 0 && (table || scene.animate);
      const family = scene.over || view.redraw ? await readFamily(id) : [];
      if (justDrawn && motion()) await actOut(scene, family);
      showResult(scene, family);
    },
  };
}
