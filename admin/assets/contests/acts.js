// Stopping a series and voiding a contest.

import { when } from "/assets/format.js";
import { confirmAct } from "../act.js";

/**
 * @param {API.Contest} contest
 * @param {() => unknown} after
 */
export function askToStop({ id, title, closes_at }, after) {
  confirmAct({
    title: "Stop the series", readers: "anyone", grave: true, after,
    effect: `This contest runs on until ${when(closes_at)}, and is ranked as usual. No other opens after it. This cannot be undone, but you can open a new series.`,
    act: (reason) => ({ what: `The stop of the series “${title}”`, path: `/admin/contests/${id}/stop`, body: { reason } }),
    done: () => "This contest is the last of its series.",
  });
}

/**
 * @param {API.Contest} contest
 * @param {() => unknown} after
 */
export function askToVoid({ id, title, over, repeat }, after) {
  const closing = "The contest closes now and ranks nobody. Entries still in play are voided, and the deal is revealed.";
  const series = repeat ? " Its series goes on at once with a new deal. To end that too, stop the series first." : "";
  confirmAct({
    title: "Void this contest", readers: "anyone", grave: true, after,
    effect: `${over ? "Everyone loses their rank in this contest. Its scores and replays stay." : closing + series} No wallet changes. This cannot be undone.`,
    act: (reason) => ({ what: `The void of the contest “${title}”`, path: `/admin/contests/${id}/void`, body: { reason } }),
    done: () => "The contest is void.",
  });
}
