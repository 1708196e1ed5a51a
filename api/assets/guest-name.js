// Asking a guest for a name, where other people are about to see it.

import { send } from "/assets/api.js";
import { el, labelled } from "/assets/dom.js";
import { tagOf } from "/assets/names.js";
import { joinOnce, onPlayerRead } from "./me.js";

/**
 * A field that shows until the player has a name of their own. It may be left empty.
 * @param {API.Player | undefined} player
 */
export function guestNameField(player) {
  const input = el("input", { name: "guest-name", maxlength: 64, autocomplete: "nickname" });
  const node = el("div", {}, labelled("Your name, as the others will see it", input));
  const heed = (/** @type {API.Player | undefined} */ now) => (node.hidden = now !== undefined && now.name !== `Player ${tagOf(now.id)}`);
  heed(player);
  onPlayerRead(heed);
  return {
    node,
    /** Gives the player the name that was typed, if one was. */
    async save() {
      if (node.hidden || !input.value.trim()) return;
      await joinOnce();
      await send("PATCH", "/me", { name: input.value });
    },
  };
}
