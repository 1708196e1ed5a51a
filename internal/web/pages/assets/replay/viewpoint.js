// Whose eyes the page's replay is seen through. Only staff may see through another's, or look up names.

import { nameWithTag } from "../names.js";

export const viewpoint = {
  /** The player of a public game whose tickets are shown. Empty for the viewer's own. */
  player: "",
  /** @type {(player: string) => HTMLElement} */
  name: (player) => nameWithTag(`Player ${player.slice(-4).toUpperCase()}`, player),
};
