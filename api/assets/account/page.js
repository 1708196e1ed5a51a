// The account page: the player's name, sign-ins and ledger, and signing out or deleting the account.

import { prefix } from "/assets/api.js";
import { byId, el, fill } from "/assets/dom.js";
import { param, restoreScroll } from "/assets/place.js";
import { deviceAdder } from "./devices.js";
import { howToGetIn, providerButton, readHouse } from "../house.js";
import { askToDelete, askToSignOut, farewells } from "./sign-out.js";
import { ledgerPanel } from "./ledger.js";
import { onAccountChanged, ownName, rename, whoAmI } from "../me.js";
import { recoveryMaker } from "./recovery.js";
import { signInsPanel } from "./sign-ins.js";

/** @import { Child } from "/assets/dom.js" */

/**
 * @param {string} title
 * @param {Child} about
 * @param {Child[]} content
 */
const panel = (title, about, ...content) =>
  el("section", { class: "panel stack" }, el("h2", {}, title), el("p", { class: "muted" }, about), ...content);

const [player, house] = await Promise.all([whoAmI(), readHouse()]);
fill(byId("page"), player ? await account(player) : noAccount());
restoreScroll();
onAccountChanged((now) => {
  if (player && !now) fill(byId("page"), noAccount());
  else if (now && !document.getElementById("account-name")) location.reload();
});

function noAccount() {
  const farewell = farewells.get(param("left"));
  return el("section", { class: "panel stack slim" },
    el("h1", {}, "Your account"),
    el("p", { role: "status" }, farewell ?? "You are not signed in."),
    el("p", { class: "muted" }, house.join === "members" ? howToGetIn(house) : "Sitting down at any table makes you a new guest, with an account of your own."),
    el("div", { class: "row" }, el("a", { class: "button primary", href: "/sign-in" }, "Sign in"), el("a", { class: "button", href: "/" }, "See the tables")));
}

/** @param {API.Player} player */
async function account(player) {
  const [signIns, ledger] = await Promise.all([signInsPanel(), ledgerPanel()]);
  return [
    el("div", { class: "row" }, el("h1", { id: "account-name" }, ownName(player)), el("button", { "data-key": "rename", onclick: rename }, "Change name")),
    el("div", { class: "tiles" },
      el("div", { class: "stack" },
        panel("Your devices", "Play with the same chips on another phone or computer, and go on there with a game left half way.", deviceAdder()),
        panel("Recovery code", "It gets you back in if you lose every device, and is good until you replace it.", recoveryMaker(player)),
        house.provider && providerPanel(player, house.provider),
        panel("Sign out", ["Or ", el("a", { href: "/sign-in" }, "sign in to another account"), " on this device."], el("div", { class: "row" },
          el("button", { "data-key": "sign-out", onclick: () => askToSignOut(false) }, "Sign out here"),
          el("button", { "data-key": "sign-out-everywhere", onclick: () => askToSignOut(true) }, "Sign out everywhere"))),
        panel("Your data", "The export is one JSON file, with your profile, your sign-ins, your games and your ledger.", el("div", { class: "row" },
          el("a", { class: "button", href: `${prefix}/me/export`, download: true }, "Export"),
          el("button", { class: "danger", "data-key": "delete", onclick: askToDelete }, "Delete account")))),
      el("div", { class: "stack" }, signIns, ledger)),
  ];
}

/**
 * @param {API.Player} player
 * @param {string} provider Its host.
 */
function providerPanel(player, provider) {
  const tied = player.identities?.some(({ issuer }) => issuer && new URL(issuer).hostname.replace(/^\[|\]$/g, "") === provider.toLowerCase());
  return tied
    ? panel("Sign-in provider", `You can sign in with ${provider} on any device.`)
    : panel("Sign-in provider", "Sign in there once to keep this wallet, and reach it from any device.", providerButton(provider));
}
