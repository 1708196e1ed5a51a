// The player of this browser as their stream tells it, and their name and funds in the masthead.

import { actFor, get, Problem, rewordRefusals, send, whenUnidentified } from "/assets/api.js";
import { byId, dialog, el, fill, labelled } from "/assets/dom.js";
import { fundsTone, money } from "/assets/format.js";
import { nameWithTag } from "/assets/names.js";
import { keepPlace } from "/assets/place.js";
import { listen, openStream, reopenStream } from "/assets/stream.js";
import { submitOnce } from "./actions.js";
import { howToGetIn, readHouse } from "./house.js";
import { plainRefusal } from "./refusals.js";
import { showBan, showEnded } from "./account/banners.js";

const who = byId("who");
const name = el("button", { class: "quiet name", title: "Change your name", onclick: rename });
const funds = el("span", { id: "funds", class: "funds" });
let known = "known" in who.dataset;
/** Whether this browser had a sign-in that is now over. Only the person's own choice then makes a guest of them. */
let ended = "ended" in who.dataset;
const endedMessage = "Sign in again to go on.";
/** Set on a game's page, whose board updates the funds as it deals. */
let fundsAreAtTable = false;
/** The player whom this page shows, or showed until their sign-in ended. @type {API.Player | undefined} */
let shown;
/** @type {API.LiveGame[]} */
let games = [];
/** The version of each table's latest turn. @type {Map<string, number>} */
const turns = new Map();
/** Resolves when the notices are drawn. Their module is loaded with the first of them. @type {Promise<unknown> | undefined} */
let notices;
const changes = new EventTarget();

if (!known) showStranger();
rewordRefusals(plainRefusal);
listen(onEvent);
const ready = known && openStream().then(() => notices);
whenUnidentified(() => {
  signedOut();
  return ended ? endedMessage : "Sign in first.";
});

/** @param {API.PlayerEvent} event */
function onEvent(event) {
  if (event.type === "stranger") return signedOut();
  if (event.type === "account") {
    if (isSomeoneElse(event.player)) return;
    games = event.games;
    showNotices(event.unread, !shown);
    showPlayer(event.player);
    changes.dispatchEvent(new Event("account"));
    return;
  }
  if (!shown || !known || event.type === "lists" || event.type === "notice") return;
  if (event.type === "moved") games = games.map((game) => (game.id === event.game ? { ...game, version: event.version } : game));
  if (event.type === "turn") turns.set(event.game, event.version);
  showPlayer(event.type === "balance" ? { ...shown, balance: event.balance } : shown);
}

/**
 * All of a page belongs to the player whom it first showed. If another has signed in, it is loaded again once it is looked at.
 * @param {API.Player} player
 */
function isSomeoneElse(player) {
  if (!shown || shown.id === player.id) return false;
  known = false;
  if (!document.hidden) location.reload();
  return true;
}

/**
 * @param {API.AccountEvent["unread"]} unread
 * @param {boolean} justOpened
 */
function showNotices(unread, justOpened) {
  if (notices || unread.items.length > 0) notices = import("./notices.js").then((module) => module.showNotices(unread, justOpened));
}

function signedOut() {
  if (!known) return;
  [known, ended, games] = [false, true, []];
  showNotices({ items: [] }, false);
  showStranger();
  changes.dispatchEvent(new Event("account"));
}

function showStranger() {
  // On a link's page, a second "Sign in" would lead away from the link's code.
  fill(who, !["/link", "/sign-in"].includes(location.pathname) && el("a", { class: "button quiet", href: "/sign-in" }, "Sign in"));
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
 * Calls a function whenever anything about the player changes, their balance and their games included.
 * @param {(player: API.Player) => void} listener
 */
export function onPlayerRead(listener) {
  changes.addEventListener("player", () => shown && listener(shown));
}

/**
 * Calls a function after each change that is more than a move, such as one to the player's sign-ins.
 * @param {(player: API.Player | undefined) => void} listener It gets nothing once this browser's sign-in has ended.
 * @param {AbortSignal} [signal] Stops the calls.
 */
export function onAccountChanged(listener, signal) {
  changes.addEventListener("account", () => listener(known ? shown : undefined), { signal });
}

/** The player's own games that are not over, and the tables at which they sit, the newest first. */
export const liveGames = () => games.map((game) => ({ ...game, yourTurn: turns.get(game.id) === game.version }));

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
  if (isSomeoneElse(player)) return player;
  if (!shown) keepPlace({ hadPlayer: true });
  [known, ended, shown] = [true, false, player];
  actFor(player.id);
  openStream();
  showBan(player);
  if (!fundsAreAtTable || !funds.hasChildNodes()) showFunds(player.balance);
  if (!who.contains(name)) fill(who, name, funds);
  if (name.textContent !== player.name) fill(name, el("span", {}, player.name));
  changes.dispatchEvent(new Event("player"));
  return player;
}

/**
 * The player as the stream has them, or nothing for a visitor who has not played.
 * @returns {Promise<API.Player | undefined>}
 */
export async function whoAmI() {
  await ready;
  return known ? shown ?? whoAmINow() : undefined;
}

/** Like whoAmI, but asks the server, even if the page was opened by a stranger, who may have played in another tab since. */
export async function whoAmINow() {
  try {
    return showPlayer(await get("/me"));
  } catch (error) {
    if (error instanceof Problem && (error.status === 401 || error.code === "players_only")) return undefined;
    throw error;
  }
}

/** The player with their latest commitment. A visitor joins as a guest, where the house takes guests, and the server keeps their token in a cookie. */
export async function playerOrNewGuest() {
  const player = known && await whoAmINow();
  if (player) return player;
  // Signing out removes the cookie, but Back or a reload still finds that this page had a player.
  if (!ended && history.state?.hadPlayer) {
    ended = true;
    showStranger();
  }
  if (ended) throw new Problem(401, { detail: endedMessage });
  const house = await readHouse();
  if (house.join === "members") throw new Problem(403, { detail: howToGetIn(house) });
  const guest = /** @type {API.NewPlayer} */ (await send("POST", "/players", {}));
  reopenStream();
  return showPlayer(guest);
}

/** Like playerOrNewGuest, but asks the server first: another tab may have joined since the page was opened, and a second guest would replace that player. */
export const joinOnce = async () => (await whoAmINow()) ?? playerOrNewGuest();

/** Opens the dialog in which the player changes their name. */
export function rename() {
  const input = el("input", { value: name.textContent, maxlength: 64, required: true, autofocus: true, autocomplete: "nickname" });
  const trouble = el("p", { class: "bad", role: "alert" });
  async function save() {
    showPlayer(await send("PATCH", "/me", { name: input.value }));
    box.close();
  }
  const box = dialog("Your name", el("form", { class: "stack", onsubmit: submitOnce(trouble, save) },
    labelled("As tables and leaderboards show it", input), trouble, el("button", { class: "primary" }, "Save")));
}
