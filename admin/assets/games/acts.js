// Ending and voiding a live game.

import { gameTitle } from "/assets/catalog.js";
import { el } from "/assets/dom.js";
import { confirmAct } from "../act.js";
import { mayAct } from "../staff.js";

/**
 * @param {Pick<API.GameSummary, "id" | "kind" | "over" | "player" | "seated" | "contest"> & {deal?: object}} game Only a game with sealed decks has a deal.
 * @param {() => unknown} after Brings the page up to date.
 */
export function gameButtons(game, after) {
  const { id, over, player, seated, contest, deal } = game;
  const title = gameTitle(game);

  const askToVoid = () => confirmAct({
    title: "Void this game", readers: "link", grave: true, after,
    effect: contest ? "The entry ends now, unranked, and its player cannot enter again. The contest goes on. This cannot be undone."
      : deal ? "The game ends now. The hand in play is called off, and all chips go back to their players. Finished hands stand, and a tournament gives no places. This cannot be undone."
        : "The game ends now, the stakes still open are returned, and its seed is revealed. This cannot be undone.",
    act: (reason) => ({ what: `The void of the ${title} game`, path: `/admin/games/${id}/void`, body: { reason } }),
    done: () => "The game is void.",
  });

  const askToEnd = () => confirmAct({
    title: "End this game", readers: "link", grave: true, after,
    effect: deal ? "The game ends now. The hand in play is called off, and all chips go back to their players. A tournament is decided by the stacks. This cannot be undone."
      : `The game ends as if ${seated ? "all its players" : "its player"} had left: the rules settle any open stake, which may be lost, and the result counts. ` +
      (contest ? "A void would leave it unranked instead." : "A void would return the stake instead. The seed is revealed, so that the game can be checked.") +
      " This cannot be undone.",
    act: (reason) => ({ what: `The ending of the ${title} game`, path: `/admin/games/${id}/end`, body: { reason } }),
    done: () => "The game is ended.",
  });

  return mayAct && !over && [
    (player || seated) && el("button", { "data-key": "end", onclick: askToEnd }, "End"),
    el("button", { class: "danger", "data-key": "void", onclick: askToVoid }, "Void"),
  ];
}
