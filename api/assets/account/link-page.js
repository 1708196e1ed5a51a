// Where a sign-in link leads: /link#CODE. Opening the page does not use the code.

import { ifProblem } from "/assets/api.js";
import { byId, el, fill } from "/assets/dom.js";
import { whoAmI } from "../me.js";
import { signedInAlready, signInChoice } from "./redeem.js";

// A second link, opened in this tab, changes only the fragment.
addEventListener("hashchange", () => location.reload());

/**
 * Someone who is signed in has most likely opened their own invitation again, as the way to the house.
 * @param {string} why
 */
async function unusableLink(why) {
  const player = await whoAmI();
  if (player) return [signedInAlready(player), el("p", { class: "muted", role: "alert" }, why)].flat();
  return [
    el("p", { class: "bad", role: "alert" }, why),
    el("p", {}, "Make a new link under Account on your other device, or ask whoever sent this one."),
    el("div", { class: "row" }, el("a", { class: "button", href: "/sign-in" }, "Sign in another way")),
  ];
}

async function choice() {
  const code = location.hash.slice(1);
  return code ? signInChoice(code) : unusableLink("This link has no code in it. It may have been cut short.");
}

const content = await choice().catch(ifProblem((error) => {
  if (error.code === "wrong_code") history.replaceState(null, "", location.pathname);
  return unusableLink(error.message);
}));
fill(byId("page"), el("section", { class: "panel stack slim" }, el("h1", {}, "Sign in"), content));
