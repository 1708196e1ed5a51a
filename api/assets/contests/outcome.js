// How an entry ended, and where it stands.

import { getEvents } from "/assets/api.js";
import { count, money, ordinal } from "/assets/format.js";
import { endedForLength } from "/assets/game-length.js";
import { scoreOf } from "/assets/scores.js";

export const afterTheClose = "The same deal again, the review, what lay face down, the seed check and other players' replays come when the contest closes.";

/** @param {API.Contest} contest */
export const voidLine = ({ void_reason }) => `The contest was voided, and ranks nobody: “${void_reason}”`;

/**
 * @param {Pick<API.Contest, "over" | "kind" | "variant" | "void_reason" | "yours">} contest
 * @param {{you?: Pick<API.Standing, "rank" | "score" | "prize" | "disqualified">, total: number}} standings
 */
export function placeLine(contest, { you, total }) {
  const disqualified = you?.disqualified ?? contest.yours?.disqualified;
  if (disqualified) return `Staff disqualified your entry: “${disqualified}”`;
  if (!you || contest.void_reason) return "";
  if (!you.rank) return "You are unranked.";
  const place = `${ordinal(you.rank)} of ${count(total)}`;
  const score = scoreOf(contest.kind, you.score, contest.variant);
  const prize = you.prize ? ` Your prize of ${money(you.prize)} has been paid.` : "";
  return contest.over ? `You came ${place}, with ${score}.${prize}` : `You are ${place} so far, with ${score}.`;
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
