// Stopping a series, voiding a contest, and disqualifying an entry.

import { el } from "/assets/dom.js";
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
export function askToVoid({ id, title, over, repeat, prizes }, after) {
  const closing = "The contest closes now and ranks nobody. Entries still in play are voided, and the deal is revealed.";
  const series = repeat ? " Its series goes on at once with a new deal. To end that too, stop the series first." : "";
  const wallets = over && prizes ? "Its prizes are taken back, as far as the wallets hold them." : "No wallet changes.";
  confirmAct({
    title: "Void this contest", readers: "anyone", grave: true, after,
    effect: `${over ? "Everyone loses their rank in this contest. Its scores and replays stay." : closing + series} ${wallets} This cannot be undone.`,
    act: (reason) => ({ what: `The void of the contest “${title}”`, path: `/admin/contests/${id}/void`, body: { reason } }),
    done: () => "The contest is void.",
  });
}

/**
 * The button that disqualifies an entry, or reinstates one that is disqualified.
 * @param {API.Contest} contest
 * @param {{player: string, name: string, disqualified?: string}} entry
 * @param {() => unknown} after
 */
export function rulingButton({ id, over, prizes, season }, { player, name, disqualified }, after) {
  const [verb, change] = disqualified ? ["Reinstate", "gets its rank back"] : ["Disqualify", "loses its rank, and those below move up"];
  const ask = () => confirmAct({
    title: `${verb} this entry`, readers: "anyone", grave: !disqualified, after,
    effect: [
      `The entry of ${name} ${change}.`, season && "The season's points follow.",
      over && prizes && "The prizes follow the new ranks at once. One that is no longer due is taken back, as far as the wallet holds it.",
    ].filter(Boolean).join(" "),
    act: (reason) => ({ what: `The ruling on the entry of ${name}`, path: `/admin/contests/${id}/${verb.toLowerCase()}`, body: { player, reason } }),
    done: () => `The entry of ${name} is ${disqualified ? "reinstated" : "disqualified"}.`,
  });
  return el("button", { class: "quiet", "data-key": `rule-${player}`, "aria-label": `${verb} the entry of ${name}`, onclick: ask }, verb);
}
