// The player of this browser, and their name and funds in the masthead.

import { get, Problem, rewordRefusals, send, whenUnidentified } from "/assets/api.js";
import { byId, dialog, el, fill, labelled } from "/assets/dom.js";
import { fundsTone, money } from "/assets/format.js";
import { nameWithTag } from "/assets/names.js";
import { poll, usualWaitMs } from "/assets/poll.js";
import { howToGetIn, readHouse } from "./house.js";
import { plainRefusal } from "./refusals.js";
import { showBan, showEnded } from "./account/banners.js";
import { onChangeInOtherTab, tellOtherTabs } from "./other-tabs.js";

const who = byId("who");
const name = el("button", { class: "quiet name", title: "Change your name", onclick: rename });
const funds = el("span", { id: "funds", class: "funds" });
let known = "known" in who.dataset;
/** Whether this browser had a sign-in that is now over. Only the person's own choice then makes a guest of them. */
let ended = "ended" in who.dataset;
const endedMessage = "Sign in again to go on.";
/** Set on a game's page, whose board updates the funds as it deals. */
let fundsAreAtTable = false;

if (!known) showStranger();
rewordRefusals(plainRefusal);
poll(async () => void (await whoAmI()), { firstWaitMs: usualWaitMs }).then(onChangeInOtherTab);
whenUnidentified(() => {
  if (known) {
    known = false;
    ended = true;
    showStranger();
  }
  return ended ? endedMessage : "Sign in first.";
});

function showStranger() {
  fill(who, el("a", { class: "button quiet", href: "/sign-in" }, "Sign in"));
  if (ended) showEnded();
}

/**
 * @param {number} cents
 * @param {{practice: boolean, contest?: string}} [game] Practice and an entry have a purse, which must not pass for the wallet.
 */
export function showFunds(cents, game) {
  const purse = game?.contest ? "Purse " : game?.practice && "Practice ";
  funds.className = `funds ${fundsTone(cents)}`;
  fill(funds, el("span", { class: purse ? "muted" : "unseen" }, purse || "Funds "), money(cents));
}

export function leaveFundsToTable() {
  fundsAreAtTable = true;
}

/**
 * Calls a function whenever the player is read from the server, as after a change of name.
 * @param {(player: API.Player) => void} listener
 */
export function onPlayerRead(listener) {
  addEventListener("greeted", (event) => listener(/** @type {CustomEvent<API.Player>} */ (event).detail));
}

/**
 * The player's name, which follows a change.
 * @param {API.Player} player
 */
export function ownName(player) {
  const place = el("span", {}, nameWithTag(player.name, player.id));
  onPlayerRead((now) => fill(place, nameWithTag(now.name, now.id)));
  return place;
}

/** @param {API.Player} player */
function showPlayer(player) {
  known = true;
  ended = false;
  showBan(player);
  if (!fundsAreAtTable || !funds.hasChildNodes()) showFunds(player.balance);
  if (!who.contains(name)) fill(who, name, funds);
  if (name.textContent !== player.name) fill(name, el("span", {}, player.name));
  dispatchEvent(new CustomEvent("greeted", { detail: player }));
  return player;
}

/**
 * The player as the server has them now, or nothing for a visitor who has not played.
 * @returns {Promise<API.Player | undefined>}
 */
export const whoAmI = async () => (known ? whoAmINow() : undefined);

/** Like whoAmI, but asks even if the page was opened by a stranger, who may have played in another tab since. */
export async function whoAmINow() {
  try {
    return showPlayer(await get("/me"));
  } catch (error) {
    if (error instanceof Problem && (error.status === 401 || error.code === "players_only")) return undefined;
    throw error;
  }
}

/** Like whoAmI, but a visitor joins as a guest, where the house takes guests. The server keeps their token in a cookie. */
export async function playerOrNewGuest() {
  const player = await whoAmI();
  if (player) return player;
  if (ended) throw new Problem(401, { detail: endedMessage });
  const house = await readHouse();
  if (house.join === "members") throw new Problem(403, { detail: howToGetIn(house) });
  return showPlayer(await send("POST", "/players", {}));
}

/** Like playerOrNewGuest, but asks the server first: another tab may have joined since the page was opened, and a second guest would replace that player. */
export const joinOnce = async () => (await whoAmINow()) ?? playerOrNewGuest();

/** Opens the dialog in which the player changes their name. */
export function rename() {
  const input = el("input", { value: name.textContent, maxlength: 64, required: true, autofocus: true, autocomplete: "nickname" });
  const trouble = el("p", { class: "bad", role: "alert" });
  const save = (/** @type {Event} */ event) => {
    event.preventDefault();
    send("PATCH", "/me", { name: input.value }).then(
      (player) => { showPlayer(player); tellOtherTabs(); box.close(); },
      (error) => fill(trouble, error.message));
  };
  const box = dialog("Your name", el("form", { class: "stack", onsubmit: save },
    labelled("As tables and leaderboards show it", input), trouble, el("button", { class: "primary" }, "Save")));
}
