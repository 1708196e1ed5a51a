// The Deal or No Deal board: the cases, the amounts, and the banker's calls.

import { beat, el, fill, motion, svg, termList } from "/assets/dom.js";
import { words } from "/assets/format.js";
import { ignoreTapsOnReplacedButtons, playOnce } from "/assets/presses.js";
import { arrive, briefcase, reveal } from "./cases.js";
import { commentary, lines, otherCase } from "./host.js";
import { boardNames, cash, Columns } from "./money.js";
import { shareTable } from "./shares.js";

export { score } from "./money.js";

/** @import { Game, GameEvent, Move } from "/assets/api.js" */
/** @import { BoardModule, Dealt, Scene } from "/assets/board.js" */
/** @import { Chance } from "/assets/fair.js" */

/** @type {BoardModule["options"]} */
export const options = {
  board: { label: "Board", choices: boardNames },
  banker: { label: "Banker", choices: { mean: "Fair: offers the mean", show: "As on television: starts low" } },
};

/** @param {string} name Such as "us-mean". */
export function variant(name) {
  const [board, banker] = name.split("-");
  return `${board.toUpperCase()} board, ${banker === "mean" ? "fair" : "television"} banker`;
}

/** @param {Move} move */
export const say = (move) => (move.case ? `${words(move.type)} case ${move.case}` : words(move.type));

export const unranked = "So is one that is ended before a deal or the last two cases. The cases that you do not open or take stay shut.";

/**
 * @param {API.DealView} view
 * @param {boolean} [entry]
 */
export function leaving(view, entry) {
  if (entry) return "You have taken neither an offer nor a case, so you win nothing and your entry will be unranked.";
  if (view.phase === "picking") return "You have not picked a case yet, so nothing is lost.";
  return `Leaving ends this game, and you win nothing: ${view.offer ? `neither the offer of ${cash(view, view.offer)} nor` : "not even"} what your case holds.`;
}

/** @param {Game} [game] */
export function rules(game) {
  const uk = game?.options?.board === "uk", asOnShow = game?.options?.banker === "show";
  const terms = [
    ["Your case", `Pick one of ${uk ? 22 : 26}. It stays closed until the end.`],
    ["Rounds", `Open ${uk ? "5 of the others, then 3 at a time" : "6 of the others, then 5, 4, 3, 2, and then one at a time"}. What they hold is out of play.`],
    ["Offers", "The banker calls after each round. Deal, and you win the offer. No deal, and you play on."],
    ["The banker", `Does not know what is in your case, and offers ${asOnShow ? "the real show's share of " : ""}the mean of the amounts still in play.`],
    ["Last two", "Keep your case or swap it, and win what is inside. The odds are the same either way."],
    ["Odds", `Your case holds the top prize 1 time in ${uk ? "22, and £25,712" : "26, and $131,478"} on average.`],
    ["Winnings", "They are a score for the leaderboard. No chips are staked or won."],
  ];
  return el("div", {}, termList(terms), asOnShow && shareTable(game?.options?.board));
}

/**
 * @param {Chance} chance
 * @param {Game<API.DealView>} game
 * @param {GameEvent<API.DealFact>[]} frames
 * @returns {Promise<Dealt>}
 */
export async function derive(chance, { view }, frames) {
  const order = await chance.shuffle("cases", view.amounts.length);
  const seen = frames.flatMap((frame) => frame.facts).filter((fact) => fact.type === "case_opened" || fact.type === "case_shown");
  const label = (/** @type {API.DealFact} */ fact, cents = 0) => `${fact.case}: ${cash(view, cents)}`;
  return {
    what: "What each case held",
    shown: seen.map((fact) => label(fact, fact.cents)),
    derived: seen.map((fact) => label(fact, view.amounts[order[Number(fact.case) - 1]])),
  };
}

const telephone = () => svg("svg", { class: "telephone", viewBox: "0 0 48 40", "aria-hidden": true },
  svg("path", { d: "M3 14Q3 3 24 3t21 11v3H34v-6q-10-3-20 0v6H3z" }),
  svg("path", { "fill-rule": "evenodd", d: "M17 14h14v4q9 5 10 19H7q1-14 10-19zm7 7a6 6 0 1 0 0 12 6 6 0 0 0 0-12" }));

/** @param {Move} move */
const keyOf = (move) => (move.case ? `case-${move.case}` : move.type);

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const columns = new Columns();
  const podium = el("div", { class: "podium" });
  const host = el("div", { class: "host" });
  const answers = el("div", { class: "answers" });
  const floor = el("div", { class: "floor", role: "group", "aria-label": "Cases" });
  const offers = el("div", { class: "past-offers" });
  const spoken = el("p", { class: "unseen", role: "status" });
  const stage = el("div", { class: "stage" }, podium, host, answers);
  const root = el("div", { class: "deal-board deal-game" }, stage, floor, columns.low, columns.high, offers, spoken);
  fill(felt, root);
  if (table) ignoreTapsOnReplacedButtons();

  /** @type {Scene<API.DealView, API.DealFact> | undefined} */
  let last;

  /**
   * An opened case is no longer a button, so only the answers, which take one another's places, need the guard.
   * The answers share one "sent" mark, since an offer is answered once.
   * @param {Move} move
   */
  const play = (move) => table && playOnce(move.case ? caseAt(Number(move.case)) : answers, () => table.play(move, { guard: !move.case }));
  const caseAt = (/** @type {number | undefined} */ number) => /** @type {Element} */ (root.querySelector(`[data-case="${number}"]`));

  /**
   * @param {API.DealView} view
   * @param {Move[]} moves
   */
  function showCases(view, moves) {
    const own = view.cases.find((each) => each.case === view.own_case);
    fill(podium, own ? briefcase(view, own) : el("span", { class: "briefcase vacant" }), el("span", { class: "plinth" }, "Your case"));
    fill(floor, view.cases.map((each) => {
      const move = moves.find((listed) => listed.case === each.case);
      return each === own ? el("span", { class: "briefcase vacant" }) : briefcase(view, each, move && { move, play });
    }));
    floor.dataset.board = view.board;
    columns.show(view);
  }

  /** @param {Scene<API.DealView, API.DealFact>} scene */
  function showHost({ view, moves, over, entry }) {
    const { lead, headline, detail } = lines(view, over);
    stage.dataset.mood = view.winnings > 0 ? "won" : view.offer && !over ? "offer" : "";
    fill(host, el("small", {}, lead), el("strong", {}, headline), detail && el("p", {}, detail));
    /** @type {Record<string, [label: string, className: string]>} */
    const looks = {
      deal: ["Deal", "primary"], no_deal: ["No Deal", "danger"], keep: [`Keep ${view.own_case}`, "primary"], swap: [`Swap for ${otherCase(view)?.case}`, "primary"],
    };
    fill(answers,
      moves.filter((move) => move.type in looks).map((move) =>
        el("button", { class: looks[move.type][1], "data-key": move.type, onclick: () => play(move) }, looks[move.type][0])),
      over && table && !entry && el("button", { class: "primary", "data-key": "again", onclick: table.again }, "Play again"));
    fill(offers, view.offers.length > 0 && [el("small", {}, "Earlier offers"), el("ol", {}, view.offers.map((offer, at) => {
      const taken = view.ending === "deal" && at === view.offers.length - 1;
      return el("li", { class: taken ? "taken" : null }, cash(view, offer.cents), taken && " · taken");
    }))]);
  }

  /**
   * Animates the scene's facts in order, so that no amount is shown before its case is opened.
   * @param {API.DealView} before
   * @param {Scene<API.DealView, API.DealFact>} scene
   */
  async function actOut(before, { view, facts }) {
    for (const fact of facts) {
      if (fact.type === "case_picked") {
        const from = caseAt(fact.case).getBoundingClientRect();
        showCases(view, []);
        await arrive(caseAt(fact.case), from);
      } else if (fact.type === "case_opened") {
        await reveal(floor, caseAt(fact.case), view, fact, before.remaining.length > 6 ? 340 : 1020);
        showCases(view, []);
      } else if (fact.type === "offer_made") {
        stage.dataset.mood = "offer";
        fill(host, telephone(), el("p", {}, "The banker is calling…"));
        await beat(1400);
      } else if (fact.type === "case_shown" && fact.case === view.own_case && view.ending !== "leave") {
        stage.dataset.mood = "";
        fill(answers);
        fill(host, el("small", {}, words(view.ending ?? "")), el("strong", {}, `What is in case ${fact.case}?`));
        await reveal(floor, caseAt(fact.case), view, fact, 1360);
      }
    }
  }

  /**
   * Puts the keyboard on the case after the one just chosen, or else on the answer that plays on.
   * @param {HTMLElement} was
   */
  function refocus(was) {
    const cases = [...floor.querySelectorAll("button")];
    const next = cases.find((button) => Number(button.dataset.case) >= Number(was.dataset.case)) ?? cases[0];
    const buttons = [...answers.querySelectorAll("button")];
    const answer = [was.dataset.key, "no_deal"].map((key) => buttons.find((button) => button.dataset.key === key)).find(Boolean) ?? buttons[0];
    (next ?? answer)?.focus({ preventScroll: true });
  }

  return {
    /** @param {Scene<API.DealView, API.DealFact>} scene */
    async draw(scene) {
      const focused = document.activeElement;
      const hadFocus = focused instanceof HTMLElement && root.contains(focused);
      const acted = scene.animate && last?.id === scene.id && motion();
      if (acted && last) await actOut(last.view, scene);
      last = scene;
      showCases(scene.view, scene.moves);
      showHost(scene);
      if (acted && stage.dataset.mood) host.querySelector("strong")?.animate({ scale: [0.5, 1.12, 1], opacity: [0, 1, 1] }, 420);
      fill(spoken, commentary(scene.view, scene.facts, scene.over));
      if (hadFocus && document.activeElement === document.body) refocus(focused);
    },
    point(move) {
      for (const button of root.querySelectorAll("button")) button.classList.toggle("hinted", button.dataset.key === keyOf(move));
    },
  };
}
