// Buttons, forms and dialogs that send a change once, and show its refusal.

import { ifProblem, Problem } from "/assets/api.js";
import { copyText, dialog, el, fill, notice, whileBusy } from "/assets/dom.js";

/** @import { Attributes, Child } from "/assets/dom.js" */

/**
 * A button that ignores presses while its action runs, and the second half of a double click.
 * It is never disabled, since a disabled button loses the keyboard's focus.
 * @param {Child} label
 * @param {Attributes} attributes
 * @param {() => Promise<unknown>} action
 */
export function actionButton(label, attributes, action) {
  const onclick = (/** @type {MouseEvent} */ click) => click.detail > 1 || whileBusy(button, () => action().catch(ifProblem(showRefusal)));
  /** @type {HTMLButtonElement} */
  const button = el("button", { type: "button", ...attributes, onclick }, label);
  /** @param {Problem} problem */
  function showRefusal({ message }) {
    // A dialog covers the notices at the foot of the page.
    const trouble = button.closest("dialog")?.querySelector(".trouble");
    if (trouble) fill(trouble, message);
    else notice(message, 8000);
  }
  return button;
}

/**
 * Makes a form's `onsubmit`, which ignores a second submit while the action runs, and shows a refusal.
 * @param {HTMLElement} trouble Where a refusal is shown.
 * @param {() => Promise<unknown>} action
 */
export const submitOnce = (trouble, action) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  return whileBusy(/** @type {HTMLElement} */ (event.target), () => action().catch(ifProblem(({ message }) => fill(trouble, message))));
};

/**
 * Replaces this page with another, so that Back does not return to it. It never resolves, which keeps the button that
 * was pressed busy until the next page has loaded.
 * @param {string} url
 */
export const replacePage = (url) => new Promise(() => location.replace(url));

/**
 * Asks before something that cannot be undone. The dialog stays open, and says why, if the action is refused.
 * @param {string} title
 * @param {Child[]} explanation
 * @param {string} label Of the button that goes ahead.
 * @param {() => Promise<unknown>} action
 */
export function confirmFirst(title, explanation, label, action) {
  const box = dialog(title, el("div", { class: "stack" }, ...explanation,
    el("p", { class: "bad trouble", role: "alert" }),
    el("div", { class: "row" },
      actionButton(label, { class: "danger", "data-key": "confirm" }, () => action().then(() => box.close())),
      el("button", { "data-key": "cancel", onclick: () => box.close() }, "Cancel"))));
  return box;
}

/**
 * Copies an element's text. A page without HTTPS has no clipboard, and selects the text instead.
 * @param {string} label
 * @param {HTMLElement} source
 */
export function copyButton(label, source) {
  const said = el("span", { class: "muted", role: "status" });
  async function copy() {
    const copied = await copyText(source.textContent ?? "");
    if (!copied) getSelection()?.selectAllChildren(source);
    fill(said, copied ? "Copied." : "It is selected, for you to copy.");
  }
  return el("div", { class: "row" }, el("button", { "data-key": "copy", onclick: copy }, label), said);
}
