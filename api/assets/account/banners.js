// What a player must know on arriving at any page: that they are banned, or that their sign-in has ended.

import { send } from "/assets/api.js";
import { byId, el, fill } from "/assets/dom.js";
import { actionButton } from "../actions.js";
import { readHouse } from "../house.js";

const standing = byId("standing");

/** @param {API.Player} player */
export function showBan({ banned, ban_reason }) {
  const text = banned ? `Staff have banned you from play${ban_reason ? `: “${ban_reason}”` : "."}` : "";
  // An alert that is drawn again is read out again.
  if (text && standing.textContent?.startsWith(text)) return;
  fill(standing, banned && el("div", { class: "panel" },
    el("p", { class: "bad" }, text),
    el("p", { class: "muted" }, "You can still look at your games, and export or delete ", el("a", { href: "/account" }, "your account"), ".")));
  if (banned) standing.scrollIntoView({ block: "nearest" });
}

export async function showEnded() {
  const choices = el("div", { class: "row" }, location.pathname !== "/sign-in" && el("a", { class: "button primary", href: "/sign-in" }, "Sign in again"));
  fill(standing, el("div", { class: "panel" },
    el("p", { class: "amber" }, "This browser's sign-in has ended."),
    el("p", { class: "muted" }, "It was signed out, perhaps from another device. Unless the account was deleted, its chips and games are waiting."),
    choices));
  standing.scrollIntoView({ block: "nearest" });
  if ((await readHouse()).join === "open") choices.append(actionButton("Start afresh as a guest", { "data-key": "afresh" }, startAfresh));
}

async function startAfresh() {
  await send("POST", "/players", {});
  location.assign("/");
}
