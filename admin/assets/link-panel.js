// An address, to copy.

import { copyText, el, labelled } from "/assets/dom.js";
import { publicLink } from "/assets/modules.js";

/**
 * @param {string} label
 * @param {string} url
 */
export function linkField(label, url) {
  /** @type {HTMLInputElement} */
  const field = el("input", { name: "link", readonly: true, value: url, onfocus: () => field.select() });
  const said = el("p", { class: "muted", role: "status" });
  async function copy() {
    field.select();
    said.textContent = await copyText(url) ? "The link is copied." : "The link is selected, for you to copy.";
  }
  return [el("div", { class: "find" }, labelled(label, field), el("button", { "data-key": "copy", onclick: copy }, "Copy")), said];
}

/** @param {string} path Of a page that is open to anyone. */
export const linkPanel = (path) => el("section", { class: "panel finder" }, linkField("The public page, to send to players", publicLink(path)));

/**
 * Whether an address leads to the house only from the server's own machine.
 * @param {string} url
 */
export const isLocal = (url) => /^(localhost|127\.|\[::1\])/.test(new URL(url).host);
