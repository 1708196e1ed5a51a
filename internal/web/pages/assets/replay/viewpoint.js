// The player as whom the page's replay is seen. Only staff may see it as another player, or look up names.

import { nameWithTag, tagOf } from "../names.js";

export const viewpoint = {
  /** The player of a public game whose tickets are shown. Empty for the viewer's own. */
  player: "",
  /** Those who have sat at a seated game, whose names anyone may see. @type {API.Sitter[]} */
  players: [],
  /** @type {(player: string) => HTMLElement} */
  name(player) {
    const sitter = viewpoint.players.find((each) => each.player === player);
    return nameWithTag(sitter?.name ?? `Player ${tagOf(player)}`, player, sitter?.bot);
  },
};
