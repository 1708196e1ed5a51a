// Practice games: how they were set up, and what their badge means.

import { getEvents } from "/assets/api.js";
import { dialog, el } from "/assets/dom.js";

/** @import { GameRequest } from "./sitting.js" */

const meaning = "A practice game is played with a pretend purse. It never changes your chips, and counts in no statistic and on no leaderboard.";

export const practiceBadge = () => el("button", {
  class: "badge amber", "data-key": "practice", "aria-label": "Practice: what this means", onclick: () => dialog("Practice", el("p", {}, meaning)),
}, "Practice");

/**
 * Only a game's first event says whether its deck was stacked, or its deal was found to be winnable.
 * @param {string} id
 * @returns {Promise<GameRequest["practice"]>}
 */
export async function practiceOf(id) {
  const [started] = await getEvents(id, { to: 1, raw: true });
  return JSON.parse(started.line ?? "{}").practice;
}
