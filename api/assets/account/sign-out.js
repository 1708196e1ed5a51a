// Signing out, and deleting an account.

import { Problem, send } from "/assets/api.js";
import { el } from "/assets/dom.js";
import { money } from "/assets/format.js";
import { nameWithTag } from "/assets/names.js";
import { confirmFirst, replacePage } from "../actions.js";
import { whoAmINow } from "../me.js";
import { hasWayBack, lockOutWarning } from "./recovery.js";
import { readSignIns } from "./sign-ins.js";

/**
 * Makes a request that ends this browser's sign-in, and opens the page that says so.
 * @param {Promise<unknown>} request
 * @param {"here" | "everywhere" | "deleted"} how
 */
async function leave(request, how) {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof Problem) || error.status !== 401) throw error;
    // Either another device ended the sign-in first, or this is the retry of a request whose answer was lost.
    if (how !== "here") throw new Problem(401, { detail: "This browser's sign-in has ended, so the house cannot say whether that was done. Sign in again to check." });
  }
  await replacePage(`/account?left=${how}`);
}

/** What the account page says after each way of signing out. */
export const farewells = new Map([
  ["here", "You are signed out on this device."],
  ["everywhere", "You are signed out on every device."],
  ["deleted", "Your account has been deleted."],
]);

/** @param {boolean} everywhere */
export async function askToSignOut(everywhere) {
  const [player, { recovery_codes: codes, provider_given_by: tiedThrough }] = await Promise.all([whoAmINow(), readSignIns()]);
  // The second half of a double click has waited for the list too.
  if (!player || document.querySelector("dialog[open]")) return;
  const kept = codes.filter(({ stays }) => stays || !everywhere);
  const losesProvider = everywhere && tiedThrough;
  const identities = player.identities?.filter(({ issuer }) => !issuer || !losesProvider);
  confirmFirst(everywhere ? "Sign out everywhere?" : "Sign out here?", [
    accountLine(player),
    el("p", {}, everywhere ? "Every device is signed out, this one too, and unused links stop working." : "Your other devices stay signed in."),
    kept.length < codes.length && el("p", {}, "The recovery code that another sign-in made stops working too."),
    everywhere && kept.length > 0 && el("p", {}, "Your own recovery code stays good, so replace it first if someone else may have it."),
    losesProvider && el("p", {}, "The sign-in provider was added through a later link that ", el("bdi", {}, tiedThrough), " gave, so it is taken off. You can add it again."),
    !hasWayBack({ ...player, identities, has_recovery_code: kept.length > 0 }) && lockOutWarning(player,
      `${codes.length ? "That leaves you" : "You have"} no recovery code. ${everywhere ? "Without one" : "Without one, or another device that is signed in"}, ` +
      `you cannot get back to your ${money(player.balance)} in chips and your games.`),
  ], "Sign out", () => leave(send("POST", "/me/sign-out", { everywhere }), everywhere ? "everywhere" : "here"));
}

/** @param {API.Player} player */
const accountLine = ({ id, name }) => el("p", {}, "This is the account of ", el("strong", {}, nameWithTag(name, id)), ".");

export async function askToDelete() {
  const player = await whoAmINow();
  if (!player || document.querySelector("dialog[open]")) return;
  confirmFirst("Delete your account?", [
    accountLine(player),
    el("p", {}, el("strong", {}, "Erased: "), "your name and every earlier one, your recovery code and links, and who you are to a club or a sign-in provider. Every device is signed out, and you leave any shared table."),
    el("p", {}, el("strong", {}, "Kept: "), "your games and the changes to your chips, with any reasons that staff gave, under a random id. They are part of the log by which every game is checked."),
    Boolean(player.identities?.length) && el("p", {}, "A ban, or an entry in an open contest or raffle, still counts if you come back. A hash of your membership is kept for as long as one lasts."),
    el("p", { class: "amber" }, `This cannot be undone, and your ${money(player.balance)} in chips are lost.`),
  ], "Delete my account", () => leave(send("DELETE", "/me"), "deleted"));
}
