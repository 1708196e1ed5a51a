// The player's sign-ins: where each came from, and a way to end it.

import { get, Problem, send } from "/assets/api.js";
import { el, refill } from "/assets/dom.js";
import { when } from "/assets/format.js";
import { liveList } from "/assets/live.js";
import { confirmFirst } from "../actions.js";
import { onAccountChanged } from "../me.js";

/**
 * One page holds them all, since a player keeps at most 50.
 * @returns {Promise<API.SignInList>}
 */
export const readSignIns = () => get("/me/sign-ins");

/** @type {Record<string, string>} */
const methods = { joined: "Joined as a guest", link: "A link from another device", recovery_code: "A recovery code", provider: "The sign-in provider" };

/** @param {string} [giver] */
const linkGiver = (giver) => (giver ? [", going back to a link that ", el("bdi", {}, giver), " gave"] : []);

/** @param {API.SignIn} signIn */
const origin = ({ how, given_by: giver }) =>
  (how === "staff_link" ? ["A link that ", el("bdi", {}, giver), " gave"] : [methods[how] ?? "An earlier sign-in", ...linkGiver(giver)]);

/** A panel that lists the sign-ins and recovery codes. */
export async function signInsPanel() {
  const list = el("div", { class: "stack" });

  /** @param {API.SignIn} signIn */
  function askToEnd(signIn) {
    async function end() {
      // A sign-in that is gone already was ended from elsewhere, or by a try whose answer was lost.
      await send("DELETE", `/me/sign-ins/${signIn.id}`).catch((error) => {
        if (!(error instanceof Problem) || error.code !== "sign_in_not_found") throw error;
      });
      await refresh();
    }
    confirmFirst("End this sign-in?", [
      el("p", {}, origin(signIn), signIn.at && `, on ${when(signIn.at)}`, ". That device is signed out, and its unused links stop working."),
      signIn.made_recovery_code && el("p", { class: "amber" }, "The recovery code that it made stops working too, unless you signed in here with that code, or by a later link from staff."),
    ], "End it", end);
  }

  /** @param {API.SignInList} read */
  function draw({ items, recovery_codes: codes }) {
    refill(list,
      items.map((signIn) => el("div", { class: "row sign-in" },
        el("div", {},
          el("div", {}, origin(signIn)),
          el("small", { class: "muted" }, signIn.at && when(signIn.at), signIn.made_recovery_code && " · It made a recovery code")),
        signIn.current ? el("strong", {}, "This device") : el("button", { "data-key": `end-${signIn.id}`, onclick: () => askToEnd(signIn) }, "End"))),
      codes.map((code) => el("p", { class: "muted" }, "A recovery code", code.made_at && ` made on ${when(code.made_at)}`, linkGiver(code.given_by), code.given_by && ",", " also gets in.")));
  }

  const refresh = await liveList(undefined, readSignIns, draw);
  onAccountChanged((player) => player && refresh());
  return el("section", { class: "panel stack", id: "sign-ins" },
    el("h2", {}, "Your sign-ins"), el("p", { class: "muted" }, "Each can play with your chips. End any that is not yours."), list);
}
