// Redrawing a prize, voiding a raffle and erasing its names.

import { called } from "/assets/games/raffle/words.js";
import { confirmAct } from "../act.js";
import { chanceField } from "./chance.js";

/** @import { Win } from "/assets/games/raffle/family.js" */

/**
 * @param {Win<API.RaffleWinners>} win
 * @param {() => unknown} after
 * @param {boolean} [showName] False on a screen that keeps names from the room.
 */
export async function askToRedraw({ number, raffle, winner: { prize, text, label } }, after, showName = true) {
  const chance = await chanceField(raffle.chance);
  confirmAct({
    title: "Redraw this prize", readers: "anyone", grave: true, after, field: chance.node,
    effect: `${(showName && label) || called(raffle, number)} loses “${text}”. It is drawn again, without any of that person's entries. Everyone can see that it was redrawn. This cannot be undone.`,
    act: (reason) => ({ what: `The redraw of “${text}” in “${raffle.title}”`, path: `/admin/raffles/${raffle.id}/redraw`, body: { prize, reason, chance: chance.read() } }),
    reword: (refusal) => chance.offerDice(refusal).replace(/the redraw g_\w+/, "a redraw already").replace(/The redraw g_\w+/, "Another redraw"),
    done: () => "The redraw is under way.",
  });
  chance.node.closest("form")?.querySelector(/** @type {"input"} */ ('[name="reason"]'))?.focus();
}

/**
 * @param {API.Raffle} raffle
 * @param {() => unknown} after
 */
export function askToVoid({ id, title, redraw }, after) {
  const outcome = redraw ? "The redraw ends now, and the prize stays with its last winner." : "The raffle ends now, and nobody wins.";
  confirmAct({
    title: "Void this raffle", readers: "anyone", grave: true, after,
    effect: `${outcome} It stays in the public list, and is linked from every raffle opened within a day of it. This cannot be undone.`,
    act: (reason) => ({ what: `The void of the raffle “${title}”`, path: `/admin/raffles/${id}/void`, body: { reason } }),
    done: () => "The raffle is void.",
  });
}

/**
 * @param {API.Raffle} raffle
 * @param {() => unknown} after
 */
export function askToErase({ id, title }, after) {
  confirmAct({
    title: "Erase the names", readers: "staff", grave: true, after,
    effect: "The entrants' names and links are lost for good, for the raffle and all its redraws. Winners then show by number alone, " +
      "so download the entrants first if you still need to reach anyone. The proof and the links that you sent still work. Earlier backups keep the names.",
    act: (reason) => ({ what: `The erasure of the names in “${title}”`, method: "DELETE", path: `/admin/raffles/${id}/entrants?${new URLSearchParams({ reason })}` }),
    done: () => "The names are erased.",
  });
}
