// Adding a device by a link, its QR code or its code.

import { send } from "/assets/api.js";
import { el, fill } from "/assets/dom.js";
import { actionButton, copyButton } from "../actions.js";
import { readHouse } from "../house.js";
import { whenSpent } from "./spent-code.js";

export function deviceAdder() {
  const shown = el("div", { class: "stack", id: "device-link", hidden: true });
  const button = actionButton("Add a device", { "data-key": "add-device" }, add);
  let expiry = 0;
  let stopWatching = () => {};
  /** @param {string} [text] What is shown in the link's place. */
  function forgetLink(text) {
    clearTimeout(expiry);
    stopWatching();
    if (text) fill(shown, el("p", { class: "muted", role: "status" }, text));
  }
  async function add() {
    const [link, house] = await Promise.all([/** @type {Promise<API.Link>} */ (send("POST", "/me/links")), readHouse()]);
    // This device's clock may be wrong, so the time left is by the house's.
    const left = Date.parse(link.expires_at) - Date.parse(house.time);
    const until = new Date(Date.now() + left).toLocaleTimeString(undefined, { timeStyle: "short" });
    const address = el("code", { class: "link-address" }, link.url);
    fill(shown,
      el("img", { class: "qr", src: link.qr, alt: "The link as a QR code" }),
      el("p", {}, "Scan this with the other device, or open the link there: ", address),
      copyButton("Copy the link", address),
      el("p", {}, "Or choose “Sign in” there, and type:"), el("code", { class: "secret link-code" }, link.code),
      el("p", { class: "amber" }, `It works once, and runs out at ${until}. Whoever uses it is signed in as you.`));
    shown.hidden = false;
    fill(button, "Make another link");
    forgetLink();
    expiry = setTimeout(() => forgetLink("That link has run out."), left);
    stopWatching = whenSpent(link.code, () => forgetLink("That link has been used or ended. Your sign-ins show each device that is in."));
  }
  return [el("div", { class: "row" }, button), shown];
}
