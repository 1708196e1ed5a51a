// Seating the house's bots, for the player who leads a table.

import { send } from "/assets/api.js";
import { dialog, el, fill } from "/assets/dom.js";
import { several } from "/assets/format.js";
import { actionButton } from "../actions.js";
import { ownSeat } from "./live.js";

/** @import { Game } from "/assets/api.js" */

/**
 * Counts the house's own bots, and not the players who have declared themselves programs.
 * @param {Game} game
 */
const botsAt = ({ players = [] }) => players.filter(({ player, seat }) => seat && player.startsWith("p_housebot")).length;

/**
 * Whether the viewer has bots to add or remove. The opener leads a table, and once they have left, anyone with a seat does.
 * @param {Game} game
 */
export function choosesBots(game) {
  const [opener] = game.players ?? [];
  const leads = ownSeat(game) && (opener.player === game.viewer || !opener.seat);
  return Boolean(leads && !game.over && (game.seat_free || botsAt(game) > 0));
}

/** @param {Game} opened */
export function chooseBots(opened) {
  let game = opened;
  const said = el("p", { role: "status" }), trouble = el("p", { class: "bad trouble", role: "alert" });
  const tell = () => fill(said, `This table has ${several(botsAt(game), "bot")}${game.seat_free ? "" : ", and no free seat"}.`);

  /** @param {number} more */
  async function change(more) {
    fill(trouble);
    game = /** @type {Game} */ (await send("PUT", `/games/${game.id}/bots`, { count: Math.max(botsAt(game) + more, 0) }));
    tell();
  }

  async function fillSeats() {
    do await change(1);
    while (game.seat_free);
    box.close();
  }

  tell();
  const box = dialog("Bots", el("div", { class: "stack" },
    el("p", { class: "muted" }, "The house's bots play a simple game, see only their own hands, and are marked at the table."), said, trouble,
    el("div", { class: "row" },
      actionButton("Add a bot", { class: "primary", "data-key": "add-bot" }, () => change(1)),
      actionButton("Fill every seat", { "data-key": "fill-seats" }, fillSeats),
      actionButton("Remove a bot", { "data-key": "remove-bot" }, () => change(-1)))));
}
