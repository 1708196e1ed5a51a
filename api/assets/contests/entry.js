// What the table adds for an entry: its contest and the time left, asking before a move that cannot be taken back, and the result.

import { el, fill, notice, refill } from "/assets/dom.js";
import { keepFresh } from "/assets/live.js";
import { actionButton, confirmFirst } from "../actions.js";
import { contestLink, practiseDeal, readContest, readTop } from "./contest.js";
import { afterTheClose, endingLine, placeLine } from "./outcome.js";
import { timeLeft } from "./time-left.js";

/** @import { Game, Move } from "/assets/api.js" */
/** @import { BoardModule, Table } from "/assets/board.js" */
/** @import { Sitting } from "../games/sitting.js" */

/**
 * Builds the parts of an entry's page. That page never starts another game.
 * @param {string} id The contest's id.
 * @param {Sitting} sitting
 * @param {BoardModule} module
 * @param {boolean} own False for someone else's entry.
 */
export async function entryTable(id, sitting, module, own) {
  const bar = el("p", { class: "entry-bar", id: "entry" });
  const result = el("section", { class: "panel stack", id: "entry-result", role: "status", hidden: true });
  /** @type {API.Contest} */
  let contest;
  let told = "";

  /** @param {Game} game */
  async function showResult(game) {
    const [ending, top] = await Promise.all([endingLine(contest, game), readTop(contest)]);
    const place = placeLine(contest, top);
    const state = JSON.stringify([ending, place, contest.over]);
    if (state === told) return;
    result.hidden = false;
    refill(result,
      el("p", {}, ending, " ", el("strong", {}, place)),
      !contest.over && el("p", { class: "muted" }, afterTheClose),
      el("div", { class: "row" },
        el("a", { class: "button primary", "data-key": "standings", href: `/contests/${id}` }, "See the standings"),
        el("a", { class: "button", "data-key": "replay", href: `/games/${game.id}` }, contest.over ? "Replay, review and check it" : "Replay"),
        contest.over && actionButton("Same deal, for practice", { "data-key": "practise" }, () => practiseDeal(contest))));
    if (!told) result.scrollIntoView({ block: "nearest" });
    told = state;
  }

  let phase = "";
  const readAgain = await keepFresh(async () => {
    contest = await readContest(id);
    const now = [contest.over, contest.void_reason].join();
    if (now !== phase) fill(bar, el("span", { class: "badge amber" }, "Contest"), contestLink(contest), timeLeft(contest));
    phase = now;
    if (own && sitting.game?.over) await showResult(sitting.game);
  }, ["contests"]);

  /**
   * @param {Move} move
   * @param {string} title
   * @param {(string | undefined)[]} sentences
   * @param {string} label
   * @returns {Promise<boolean>} Whether the move was made.
   */
  const playIfSure = (move, title, sentences, label) => new Promise((done) => {
    let made = Promise.resolve(false);
    const box = confirmFirst(title, sentences.map((text) => text && el("p", {}, text)), label, async () => {
      box.close();
      made = sitting.play(move);
    });
    box.addEventListener("close", () => done(made));
  });

  /** @type {Table["play"]} */
  function play(move, how) {
    const view = /** @type {never} */ (sitting.game?.view);
    if (move.type === "leave") {
      return playIfSure(move, "End your entry?", [
        module.leaving?.(view, true), sitting.game?.version === 1 ? "You have made no move, so it will be unranked." : undefined,
        "You cannot enter this contest again. To carry on later, just leave this page: your entry waits until the close.",
      ], "End my entry");
    }
    const warning = module.unranks?.(move, view);
    return warning ? playIfSure(move, "Make your entry unranked?", [warning], "Go on, unranked") : sitting.play(move, how);
  }

  const end = () => play({ type: "leave" });

  /** Replaces the board's actions that would start another game, since a contest allows one entry. */
  async function anotherGame() {
    if (sitting.game?.over) location.assign(`/play/${contest.kind}`);
    else notice("This is your one entry in the contest. To give it up, press End entry.", 8000);
  }

  return {
    bar,
    result,
    endButton: el("button", { class: "quiet", "data-key": "end-entry", onclick: end }, "End entry"),
    onOver: readAgain,
    /** @type {Omit<Table, "showFunds">} */
    acts: {
      play,
      again: anotherGame,
      choose: anotherGame,
      sameDeal: async () => (contest.over ? practiseDeal(contest) : void notice(afterTheClose, 8000)),
      refill: async () => void notice("A contest's purse cannot be refilled."),
    },
  };
}
