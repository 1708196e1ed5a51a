// The recovery code: making one, and offering one to a guest who has something to lose.

import { get, send } from "/assets/api.js";
import { el, refill } from "/assets/dom.js";
import { actionButton, confirmFirst, copyButton } from "../actions.js";
import { readSignIns } from "./sign-ins.js";
import { whenSpent } from "./spent-code.js";

/** @import { List } from "/assets/api.js" */

const startingBalance = 200_00;

/**
 * Whether the player could get back in without this browser. A club can give its member a new link.
 * @param {API.Player} player
 */
export const hasWayBack = (player) => player.has_recovery_code || Boolean(player.identities?.length);

/**
 * Whether the player has done more than open a table.
 * @param {API.Player} player
 */
export async function hasPlayed(player) {
  if (player.balance !== startingBalance) return true;
  const { items, next } = /** @type {List<API.GameSummary>} */ (await get("/games", { limit: 25 }));
  return Boolean(next) || items.some((game) => game.version > 1);
}

/**
 * A button that makes a recovery code, and is then replaced by the code.
 * @param {API.Player} player Is marked as having a code, once they do.
 * @param {() => void} [onMade]
 */
export function recoveryMaker(player, onMade) {
  const place = el("div", { class: "stack" });
  async function make() {
    const made = /** @type {API.Code} */ (await send("POST", "/me/recovery-code"));
    player.has_recovery_code = true;
    const code = el("code", { class: "secret recovery-code" }, made.code);
    refill(place, code, copyButton("Copy the code", code),
      el("p", { class: "amber" }, "Keep it somewhere safe now: it is not shown again. Anyone who has it can sign in as you."));
    whenSpent(made.code, () => refill(place, el("p", { class: "muted", role: "status" }, "The code that was here has been replaced, or this device was signed out.")));
    onMade?.();
  }
  async function press() {
    // Another tab or device may have made one since this page was drawn.
    const codes = (await readSignIns()).recovery_codes;
    if (codes.length === 0) return make();
    if (codes[0].protected) {
      confirmFirst("Make a second recovery code?", [
        el("p", {}, "This device came in by a link from staff, so it cannot replace the code that you made before, which stays good. To replace that one, sign in with it."),
        codes.length > 1 && el("p", {}, "The second code that you have now will stop working at once."),
      ], "Make a second code", make);
      return;
    }
    confirmFirst("Replace your recovery code?",
      [el("p", {}, "The code that you have now will stop working at once. Your devices stay signed in.")], "Replace it", make);
  }
  place.append(el("div", { class: "row" },
    actionButton(player.has_recovery_code ? "Make a new recovery code" : "Make a recovery code", { "data-key": "recovery" }, press)));
  return place;
}

/**
 * A warning that the player could not sign in again, with a button that makes a recovery code.
 * @param {API.Player} player
 * @param {string} text
 */
export function lockOutWarning(player, text) {
  const warning = el("p", { class: "amber" }, text);
  return [warning, recoveryMaker(player, () => warning.remove())];
}

const declinedKey = "baize.recovery-declined";

/** @param {API.Player} player */
function hasDeclined(player) {
  try {
    return localStorage.getItem(declinedKey) === player.id;
  } catch {
    return true; // "No thanks" could not be stored, so the offer would come back on every page
  }
}

/**
 * The offer of a code, unless the player needs none or has turned it down.
 * @param {API.Player} player
 */
export async function recoveryOffer(player) {
  if (hasWayBack(player) || hasDeclined(player) || !(await hasPlayed(player))) return undefined;
  const dismiss = el("button", { class: "quiet", "data-key": "dismiss", onclick: decline }, "No thanks");
  const offer = el("aside", { class: "panel stack slim", id: "recovery-offer" },
    el("div", { class: "row" }, el("h2", {}, "Keep your chips"), dismiss),
    el("p", { class: "muted" }, "Clear this browser, and your chips and games are lost. A recovery code gets them back. You can also make one later, under Account."),
    recoveryMaker(player, () => (dismiss.textContent = "Done")));
  function decline() {
    offer.remove();
    localStorage.setItem(declinedKey, player.id);
  }
  return offer;
}
