// A public page's address, to copy.

import { el, labelled, notice } from "../dom.js";

/**
 * @param {string} label
 * @param {string} path
 */
export function linkPanel(label, path) {
  const href = new URL(path, location.href).href;
  const field = el("input", { name: "link", readonly: true, value: href });
  async function copy() {
    field.select();
    // There is no clipboard over plain HTTP.
    const copied = await navigator.clipboard?.writeText(href).then(() => true, () => false);
    notice(copied ? "The link is copied." : "The link is selected, ready to copy.");
  }
  return el("section", { class: "panel finder" },
    el("div", { class: "find" }, labelled(label, field), el("button", { "data-key": "copy", onclick: copy }, "Copy")));
}
