// How an entry ended, and where it stands.

import { getEvents } from "/assets/api.js";
import { count } from "/assets/format.js";
import { endedForLength } from "/assets/game-length.js";
import { scoreOf } from "/assets/scores.js";

const ordinals = new Intl.PluralRules("en-US", { type: "ordinal" });
/** @type {Record<string, string | undefined>} */
const suffixes = { one: "st", two: "nd", few: "rd" };

export const afterTheClose = "The same deal again, the review, what lay face down, the seed check and other players' replays come when the contest closes.";

/** @param {API.Contest} contest */
export const voidLine = ({ void_reason }) => `The contest was voided, and ranks nobody: “${void_reason}”`;

/**
 * @param {Pick<API.Contest, "over" | "kind" | "variant" | "void_reason">} contest
 * @param {{you?: Pick<API.Standing, "rank" | "score">, total: number}} standings
 */
export function placeLine(contest, { you, total }) {
  if (!you || contest.void_reason) return "";
  if (!you.rank) return "You are unranked.";
  const place = `${count(you.rank)}${suffixes[ordinals.select(you.rank)] ?? "th"} of ${count(total)}`;
  const score = scoreOf(contest.kind, you.score, contest.variant);
  return contest.over ? `You came ${place}, with ${score}.` : `You are ${place} so far, with ${score}.`;
}

/**
 * @param {API.Contest} contest
 * @param {{id: string, version: number}} entry One that is over.
 */
export async function endingLine(contest, { id, version }) {
  if (contest.void_reason) return voidLine(contest);
  const [{ type, by, reason, at }] = await getEvents(id, { from: version });
  if (type === "voided") return `Your entry was voided: “${reason}”`;
  if (reason) return `Staff ended your entry: “${reason}”`;
  if (by !== "house") return "Your entry is finished.";
  if (endedForLength({ version })) return "Your entry reached the most moves allowed, so the house ended it as it stood.";
  return Date.parse(at) >= Date.parse(contest.closes_at)
    ? "The contest closed while your entry was in play, so the house ended it as it stood."
    : "The house ended your entry as it stood.";
}
