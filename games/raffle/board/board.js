// The raffle's board: its prizes, and the number that wins each.

import { get } from "/assets/api.js";
import { buildAssurance } from "/assets/assurance.js";
import { beat, el, fill, motion, quoted, refill } from "/assets/dom.js";
import { count, several, words } from "/assets/format.js";
import { fateOf, firstNumber, firstPrize, holdingsOf, readFamily, readGame, standingDraws } from "./family.js";
import { called, chanceLine, clockLine, fateLine, leftOutLine, numberLine, prizesEachLine, raffleLink, redrawLine, sizeLine, standing } from "./words.js";

export { derive } from "./derive.js";
export { home } from "./words.js";

/** @import { Move } from "/assets/api.js" */
/** @import { BoardModule, Scene } from "/assets/board.js" */
/** @import { Child } from "/assets/dom.js" */
/** @typedef {Scene<API.RaffleView> & {family?: API.Raffle[]}} RaffleScene A page that keeps the family gives it, which spares a request. */

/** The longest that the animation takes for one winner, and for the whole draw. */
const [winnerMs, drawMs] = [1400, 9000];

/** A screen reader is told this many winners, and finds the rest in the list. */
const mostAnnounced = 10;

/**
 * Only witnesses can change a raffle's assurance, so a page asks again only once a beacon's draw is over.
 * @param {API.RaffleView} view
 */
const stageOf = ({ phase, chance }) => (phase === "void" ? "void" : phase === "drawn" && chance === "beacon" ? "over" : "open");

/** @type {Record<string, string | undefined>} */
const moveNames = { add: "Log a part of the list", leave_out: "Leave out banned and deleted players", seal: "Seal the list", draw: "Draw the winners" };

/** @param {Move} move */
export const say = ({ type }) => moveNames[type] ?? words(type);

/** @param {string} id */
export const titleOf = async (id) => /** @type {API.Raffle} */ (await get(`/raffles/${id}`)).title;

/** @type {BoardModule["optionRows"]} */
export const optionRows = (name, _value, id) => (name === "terms" ? [["Terms", el("a", { href: `/admin/raffles/${id}` }, "On the raffle's page")]] : undefined);

/** @type {NonNullable<BoardModule["ownOutcome"]>} */
export async function ownOutcome(id) {
  const family = await readFamily(id), { view } = await readGame(family[0].id);
  const fate = view.yours && fateOf(family, [view.yours.entry]);
  return { title: view.title, told: fate ? fateLine(fate, family, view.prizes) : [] };
}

/**
 * Entries and prizes go by their numbers in the first raffle, on a redraw's board too.
 * @param {Scene<API.RaffleView>} scene
 * @param {API.Raffle[]} family Empty until a first raffle is over.
 * @param {number | undefined} yours The viewer's entry.
 * @param {number} [out] How many winners have come out, while the draw is acted out.
 */
function prizeRows({ id, view }, family, yours, out) {
  const holdings = holdingsOf(family);
  return view.prizes.map((text, i) => {
    const place = view.redraw ? firstPrize(family, view.redraw) : i + 1;
    const winner = i < (out ?? Infinity) ? view.winners[i] : undefined;
    const { win, forfeits = [] } = (winner && holdings[place - 1]) || {};
    const unwon = view.phase === "void" || (view.phase === "drawn" && !view.winners[i]);
    const state = win ? "won" : unwon ? "unwon" : i === out ? "next" : "waiting";
    return el("li", { "data-state": state, class: i + 1 === out && "fresh" },
      el("span", { class: "raffle-place" }, el("span", { class: "unseen" }, "Prize "), place),
      el("span", { class: "raffle-prize" }, el("bdi", {}, text), win && win.number === yours && [" ", el("span", { class: "badge good" }, "Your entry")],
        winner && view.redraw && !view.number && el("small", {}, `Entry ${firstNumber(family, id, winner.entry)} is line ${winner.entry} of this redraw's list.`),
        forfeits.map(({ number, redraw }) =>
          el("small", {}, raffleLink(redraw.id, "Redrawn"), ` from ${called(view, number).toLowerCase()}: `, quoted(redraw.redraw?.reason), `. ${chanceLine(redraw)}.`))),
      el("span", { class: "raffle-stub", "aria-hidden": !win && !unwon },
        win ? [el("small", {}, view.by_ticket ? "Ticket " : "Entry "), String(win.number)] : unwon ? "Nobody" : "?"));
  });
}

/**
 * @param {API.RaffleView} view
 * @param {API.Raffle[]} family
 */
function announcement(view, family) {
  const { winners, prizes, redraw } = view, holdings = holdingsOf(family);
  const told = winners.slice(0, mostAnnounced).map(({ prize }) => {
    const win = holdings[(redraw ? firstPrize(family, redraw) : prize) - 1]?.win;
    return win ? `${called(view, win.number)} wins ${prizes[prize - 1]}. ` : `${prizes[prize - 1]} is being redrawn. `;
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
  /** The first raffle's view, which has all the prizes and the viewer's entry. @type {API.RaffleView} */
  let first;

  /**
   * @param {Scene<API.RaffleView>} scene
   * @param {API.Raffle[]} family
   */
  async function actOut(scene, family) {
    const { view } = scene;
    refillIfChanged(status, el("strong", {}, "Drawing…"));
    for (let out = 0; out <= view.winners.length; out++) {
      fill(prizes, prizeRows(scene, family, first.yours?.entry, out));
      await beat(out < view.winners.length ? Math.min(winnerMs, drawMs / view.winners.length) : 400);
    }
  }

  /**
   * @param {Scene<API.RaffleView>} scene
   * @param {API.Raffle[]} family
   */
  function showResult(scene, family) {
    const { id, view } = scene, { yours } = first;
    const [heading, ...detail] = standing(view, family.find((raffle) => raffle.id === id));
    refillIfChanged(status, el("strong", {}, heading), el("span", {}, detail), el("span", { class: "unseen" }, announcement(view, family)));
    refillIfChanged(prizes, prizeRows(scene, family, yours?.entry));
    const fate = yours && family.length > 0 && fateOf(family, [yours.entry]);
    refillIfChanged(own, yours && el("strong", {}, `You are entry ${yours.entry}.`),
      yours?.left_out ? " Your entry was left out at the seal." : fate && [" ", fateLine(fate, family, first.prizes)]);
    own.classList.toggle("won", Boolean(fate && fate.state === "won"));
  }

  return {
    /** @param {RaffleScene} scene */
    async draw(scene) {
      const { id, view } = scene, before = last?.id === id ? last.view : undefined;
      const focused = document.activeElement === enter;
      last = scene;
      if (!root.isConnected) fill(felt, root);
      refillIfChanged(head, el("p", {}, numberLine(view)), el("h2", {}, el("bdi", {}, view.title)),
        view.redraw && el("p", {}, redrawLine(view.redraw)),
        el("p", {}, `${several(view.prizes.length, "prize")} · ${sizeLine(view)}`, view.total_weight > view.entries && ` · weight ${count(view.total_weight)} in all`,
          view.listed && view.prizes.length > 1 && ` · ${prizesEachLine(view)}`),
        view.left_out && el("p", {}, leftOutLine(view.left_out)));
      if (view.phase !== before?.phase) fill(clock, clockLine({ ...view, drawn_at: scene.at }, table !== null));
      enter.hidden = !scene.moves.some(({ type }) => type === "enter");
      if (focused && enter.hidden) status.focus({ preventScroll: true });

      const justDrawn = before?.winners.length === 0 && view.winners.length > 0 && (table || scene.animate);
      const family = scene.over || view.redraw ? scene.family ?? await readFamily(id) : [];
      if (table) assurance.show(id, stageOf(view), standingDraws(family).filter(({ redraw }) => redraw).map((redraw) => redraw.id));
      if (!view.redraw) first = view;
      else if (!before) first = (await readGame(view.redraw.first)).view;
      if (justDrawn && motion()) await actOut(scene, family);
      showResult(scene, family);
    },
  };
}
