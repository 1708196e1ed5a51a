// What the house and staff did to a table and to the player's seat, in words.

import { getEvents } from "/assets/api.js";
import { hasChoice, ownSeat } from "./live.js";

/** @import { Frame, Game, GameEvent } from "/assets/api.js" */

const timedOut = "Your time ran out, and the table went on without your move.";
const freed = "Your seat was freed, as you had missed too many turns.";
/** How many events are searched for news when a player returns. */
const mostEvents = 200;

/**
 * Why a game stopped, if its players did not play it out.
 * @param {Pick<GameEvent, "type" | "by" | "move" | "reason">} last
 */
export function whyStopped({ type, by, move, reason }) {
  if (type === "voided") return `Staff voided this game, and any open stakes were returned: “${reason}”`;
  if (move?.type !== "leave") return "";
  if (reason) return `Staff ended this table: “${reason}”`;
  return by === "house" ? "The house ended this table, as nobody had moved for too long." : "";
}

/**
 * Says whether a frame timed the player out or freed their seat.
 * @param {Frame} frame
 * @param {Frame} before
 * @param {Game} game
 */
export function newsOf(frame, before, { kind, viewer: player }) {
  if (frame.by === player || whyStopped(frame)) return "";
  const wasSeated = before.yours?.moves.some(({ type }) => type === "leave");
  if (wasSeated && !frame.over && frame.players?.some((sitter) => sitter.player === player && !sitter.seat && !sitter.place)) return freed;
  return frame.by === "house" && frame.move?.type !== "resume" && hasChoice(kind, before.yours?.moves) ? timedOut : "";
}

/**
 * Like newsOf, for a player who was away, from the events since their last move.
 * @param {Game} game
 */
export async function newsSinceLastMove(game) {
  const { id, version, viewer, players, over } = game;
  if (over || !players?.some(({ player, place }) => player === viewer && !place)) return "";
  const events = /** @type {GameEvent<{type: string, player?: string}>[]} */ (await getEvents(id, { from: Math.max(1, version - mostEvents), to: version }));
  const last = events.map(({ by }) => by).lastIndexOf(viewer ?? "");
  if (!ownSeat(game)) return last >= 0 && events[last].move?.type !== "leave" ? freed : "";
  return events.slice(last + 1).some(({ facts }) => facts.some(({ type, player }) => type === "timed_out" && player === viewer)) ? timedOut : "";
}
