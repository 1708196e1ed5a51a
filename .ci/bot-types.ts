// What a bot's author can rely on in types generated from docs/openapi.json. check-js compiles this, and nothing runs it.
import type { Game, Move, operations } from "./openapi";

export function kindNarrowsAGame(game: Game) {
  // @ts-expect-error: not every kind has hands.
  game.view.hands;
  if (game.kind !== "blackjack") return;
  game.view.hands[0].total satisfies number;
  game.facts.map((fact) => fact.card);
  game.moves.map((move) => move.type === "bet" && (move.cents satisfies number));
  // @ts-expect-error: the tableau is Klondike's.
  game.view.tableau;
}

type Posted = operations["move"]["requestBody"]["content"]["application/json"];

export const moves: Posted[] = [
  { type: "bet", cents: 10_00 },
  { type: "hit" },
  // @ts-expect-error: a bet needs cents.
  { type: "bet" },
  // @ts-expect-error: a hit takes none.
  { type: "hit", cents: 10_00 },
];

type EventData<Route extends "follow" | "follow-log" | "follow-me"> = operations[Route]["responses"][200]["content"]["text/event-stream"][number]["data"];

export function streamsAreTyped(frame: EventData<"follow">, logged: EventData<"follow-log">) {
  frame.move satisfies Move | undefined;
  logged.seq satisfies number;
  // @ts-expect-error: a line of the log has no view.
  logged.view;
}

export function typeNarrowsAPlayersEvent(event: EventData<"follow-me">) {
  if (event.type === "account") event.games.map((game) => game.version satisfies number);
  if (event.type === "turn") event.moves[0] satisfies Posted;
  if (event.type === "notice" && event.notice.type === "place") event.notice.contest satisfies string | undefined;
  // @ts-expect-error: only a turn has moves.
  event.moves;
  // @ts-expect-error: there is no such type.
  event.type === "chat";
}
