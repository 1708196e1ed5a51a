// A finished game's review: a summary, and notes that lead to their moves in the replay.

import { awaitsClose, get } from "./api.js";
import { boardModule } from "./board.js";
import { catalog } from "./catalog.js";
import { el, fill } from "./dom.js";
import { toneWord } from "./replay/account.js";
import { say as plainly } from "./plain-board.js";

/** @import { Game } from "./api.js" */

/**
 * Fills a place with the review, if the game has one, and gives its notes for the timeline.
 * @param {HTMLElement} place
 * @param {Game} game
 * @param {(version: number) => unknown} goTo
 * @returns {Promise<API.Note[]>}
 */
export async function showReview(place, game, goTo) {
  if (!game.over || awaitsClose(game) || !catalog.find(({ kind }) => kind === game.kind)?.review) return [];
  const summary = el("p", { role: "status" }, "Looking through the game…");
  const list = el("ul", { class: "review-notes" });
  fill(place, el("section", { class: "panel", id: "review" }, el("h2", {}, "Review"), summary, list));
  const review = /** @type {API.Review} */ (await get(`/games/${game.id}/review`));
  const { say = plainly } = await boardModule(game.kind);
  const jump = (/** @type {number} */ version) => {
    goTo(version);
    scrollTo({ top: 0 });
  };
  fill(summary, review.summary);
  fill(list, review.notes.map(({ version, tone, text, better = [] }) => el("li", {},
    el("button", { class: `quiet ${tone}`, onclick: () => jump(version) }, `Move ${version}`),
    el("div", {}, toneWord(tone), text,
      better.length > 1 && el("details", {}, el("summary", {}, `The winning line, in ${better.length} moves`),
        el("ol", {}, better.map((move) => el("li", {}, say(move)))))))));
  return review.notes;
}
