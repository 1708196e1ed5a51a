// Signing in with a code, without losing the player who is in this browser already.

import { randomHex, send } from "/assets/api.js";
import { el } from "/assets/dom.js";
import { money } from "/assets/format.js";
import { nameWithTag } from "/assets/names.js";
import { actionButton, confirmFirst, replacePage } from "../actions.js";
import { ownName, whoAmI, whoAmINow } from "../me.js";
import { hasPlayed, hasWayBack, lockOutWarning, recoveryMaker } from "./recovery.js";

const keyName = "baize.sign-in-key";

/** @param {(storage: Storage) => string | void} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // this browser keeps nothing
  }
}

/** A link works once, so the tab keeps its key until it has signed in: after a lost answer, even a reload gets that answer again. */
const keyHeader = { "Idempotency-Key": withStorage((storage) => (storage[keyName] ??= randomHex())) || randomHex() };

/** @param {API.CodeOwner} player */
const named = ({ name, id }) => el("strong", {}, nameWithTag(name, id));

/** @param {API.Player} player */
export const signedInAlready = (player) => [
  el("p", {}, "This browser is signed in as ", el("strong", {}, ownName(player)), " already."),
  el("div", { class: "row" }, el("a", { class: "button primary", href: "/" }, "See the tables")),
];

/**
 * Names the account that a code opens, with a button that uses the code. Throws a Problem if it opens none.
 * @param {string} code
 */
export async function signInChoice(code) {
  const [owner, current] = await Promise.all([/** @type {Promise<API.CodeOwner>} */ (send("POST", "/sessions/preview", { code }, keyHeader)), whoAmI()]);
  if (owner.id === current?.id) return signedInAlready(current);
  return [
    el("p", {}, "Sign in on this device as ", named(owner), "?"),
    current && el("p", { class: "muted" }, "This browser is now playing as ", el("strong", {}, ownName(current)), ". Two wallets are never merged."),
    el("div", { class: "row" },
      actionButton("Sign in", { class: "primary", "data-key": "sign-in" }, () => confirmAndSignIn(code, owner)),
      current && el("a", { class: "button", href: "/" }, "Stay as I am")),
  ];
}

/**
 * @param {string} code
 * @param {API.CodeOwner} owner
 */
async function confirmAndSignIn(code, owner) {
  const current = await whoAmINow();
  if (!current || current.id === owner.id || (hasWayBack(current) && !(await hasPlayed(current)))) return signIn(code);
  confirmFirst("Replace this browser's player?", [
    el("p", {}, named(current), ` has ${money(current.balance)} in chips. Those, and any games, do not move to `, named(owner), "."),
    hasWayBack(current)
      ? [el("p", { class: "muted" }, "To come back to this browser's player, you will need their recovery code, a new link or their sign-in provider."), recoveryMaker(current)]
      : lockOutWarning(current, "Without a recovery code or another signed-in device, this browser's player is lost for good. Make a code first."),
  ], "Replace and sign in", () => signIn(code));
}

/** @param {string} code */
async function signIn(code) {
  await send("POST", "/sessions", { code }, keyHeader);
  withStorage((storage) => storage.removeItem(keyName));
  // Replacing the page takes the code out of the history too.
  await replacePage("/");
}
