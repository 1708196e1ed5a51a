// Signing in by a typed code or through the provider.

import { byId, el, fill, labelled } from "/assets/dom.js";
import { param } from "/assets/place.js";
import { submitOnce } from "../actions.js";
import { howToGetIn, providerButton, readHouse } from "../house.js";
import { ownName, whoAmI } from "../me.js";
import { signInChoice } from "./redeem.js";

const [player, house] = await Promise.all([whoAmI(), readHouse()]);
const provider = house.provider ?? "the provider";

/** By the values with which api/oidc.go sends a browser back here. */
const troubles = new Map([
  ["declined", `The sign-in was declined at ${provider}. Nothing here has changed.`],
  ["stale", "That sign-in was used already, took too long, or was begun in another browser. Begin it again from here."],
  ["provider", `The house could not confirm your sign-in with ${provider}. Try again later, or use a code. If this lasts, tell the staff.`],
  ["unknown", `The house does not know your account at ${provider}. Come in by your invitation first, and then connect that account on your Account page.`],
  ["busy", "The house could not take your sign-in just now. Wait a moment, and try again."],
]);
const trouble = troubles.get(param("trouble"));

const input = el("input", { name: "code", required: true, maxlength: 200, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
const refusal = el("p", { class: "bad trouble", role: "alert" });
const form = el("form", { class: "stack", onsubmit: submitOnce(refusal, lookUp) },
  labelled("The code of your invitation or link, or your recovery code", input), refusal,
  el("div", { class: "row" }, el("button", { class: "primary", "data-key": "continue" }, "Continue")),
  el("p", { class: "muted" }, "For another device, open Account on one that is signed in, and choose “Add a device”."),
  !player && house.join !== "members" && el("p", { class: "muted" }, "With no invitation, you can ", el("a", { href: "/" }, "play as a guest"), "."));

async function lookUp() {
  // A whole link may be pasted in place of its code.
  const code = input.value.slice(input.value.indexOf("#") + 1).trim();
  const choice = el("div", { class: "stack", tabindex: -1 }, await signInChoice(code), el("a", { href: "/sign-in" }, "Use another code"));
  form.replaceWith(choice);
  choice.querySelector("button")?.focus();
}

fill(byId("page"), el("section", { class: "panel stack slim" },
  el("h1", {}, "Sign in"),
  trouble && el("p", { class: "bad", role: "alert" }, trouble),
  player && el("p", { class: "muted" }, "You are signed in as ", el("a", { href: "/account" }, ownName(player)), "."),
  !player && house.join === "members" && el("p", {}, howToGetIn(house)),
  house.provider && providerButton(house.provider),
  form));
