// The player of this browser, and their name and funds in the masthead.

import { get, Problem, send } from "../api.js";
import { byId, dialog, el, fill, labelled } from "../dom.js";
import { fundsTone, money } from "../format.js";

/** @typedef {{id: string, name: string, balance: number, commitment: string}} Player */

const who = byId("who");
const name = el("button", { class: "quiet name", title: "Change your name", onclick: rename });
const funds = el("span", { id: "funds", class: "funds" });
let known = "known" in who.dataset;

/**
 * @param {number} cents
 * @param {boolean} [practice]
 */
export function showFunds(cents, practice = false) {
  funds.className = `funds ${fundsTone(cents)}`;
  fill(funds, el("span", { class: practice ? "muted" : "unseen" }, practice ? "Practice " : "Funds "), money(cents));
}

/** @param {Player} player */
function greet(player) {
  known = true;
  if (!who.contains(name)) {
    fill(who, name, funds);
    showFunds(player.balance);
  }
  fill(name, el("span", {}, player.name));
  return player;
}

/**
 * The player as the server has them now, or nothing for a visitor who has not played.
 * @returns {Promise<Player | undefined>}
 */
export async function whoAmI() {
  try {
    return known ? greet(await get("/me")) : undefined;
  } catch (error) {
    if (error instanceof Problem && error.status === 401) return undefined;
    throw error;
  }
}

/** Like whoAmI, but a visitor joins as a guest. The server keeps their token in a cookie. */
export const me = async () => (await whoAmI()) ?? greet(await send("POST", "/players", {}));

function rename() {
  const input = el("input", { value: name.textContent, maxlength: 64, required: true, autofocus: true, autocomplete: "nickname" });
  const trouble = el("p", { class: "bad", role: "alert" });
  const save = (/** @type {Event} */ event) => {
    event.preventDefault();
    send("PATCH", "/me", { name: input.value }).then(
      (player) => { greet(player); box.close(); },
      (error) => fill(trouble, error.message));
  };
  const box = dialog("Your name", el("form", { class: "stack", onsubmit: save },
    labelled("As the leaderboards show it", input), trouble, el("button", { class: "primary" }, "Save")));
}
