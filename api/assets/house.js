// How people get into this house.

import { el } from "/assets/dom.js";
import { returnTo } from "./memory.js";

export { readHouse } from "/assets/clock.js";

/**
 * What a stranger is told by a house that takes no guests.
 * @param {API.House} house
 */
export const howToGetIn = ({ provider }) =>
  `This house is for members. To get in, ${provider ? `sign in with ${provider}, or ` : ""}ask its organiser for a link. ` +
  "If you have played here before, a link from your other device or your recovery code will do.";

/** @param {API.House} house */
export const membersPanel = (house) => el("section", { class: "panel stack slim", id: "members" },
  el("p", {}, howToGetIn(house)), el("div", { class: "row" }, el("a", { class: "button primary", href: "/sign-in" }, "Sign in")));

/** A link to the sign-in page, which then leads back to this contest or raffle. */
export const signInToEnter = () => el("a", { class: "button primary", href: "/sign-in", onclick: () => returnTo(location.pathname) }, "Sign in to enter");

/** @param {string} provider */
export const providerButton = (provider) => el("a", { class: "button provider", href: "/sign-in/oidc" }, `Sign in with ${provider}`);

/**
 * Why a visitor cannot enter a contest or a raffle, or nothing if they can.
 * @param {API.House} house
 * @param {{members_only?: boolean}} event
 * @param {{identities?: unknown[]}} [player]
 */
export function whyShutOut(house, event, player) {
  if (!player && house.join === "members") return howToGetIn(house);
  if (!event.members_only || player?.identities?.length) return "";
  return `Only members can enter. ${house.provider ? `Sign in with ${house.provider}, or ask` : "Ask"} the organiser for a member's link.`;
}
