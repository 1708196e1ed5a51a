// The dialog in which an admin confirms a change, and says why.

import { Problem } from "../api.js";
import { dialog, el, labelled, notice } from "../dom.js";

/**
 * @param {object} act
 * @param {string} act.title Also the words on the button.
 * @param {string} act.effect What will happen.
 * @param {HTMLElement} [act.field] Something more to fill in.
 * @param {boolean} [act.grave] It cannot be undone.
 * @param {(reason: string) => Promise<string>} act.perform Gives a sentence that says what was done.
 * @param {() => unknown} act.after Brings the page up to date.
 */
export function confirmAct({ title, effect, field, grave, perform, after }) {
  const reason = el("input", { name: "reason", required: true, maxlength: 500, autocomplete: "off" });
  const trouble = el("p", { class: "bad", role: "alert" });
  const form = el("form", { class: "stack act", onsubmit: submit },
    el("p", {}, effect), field,
    labelled("Reason. It is kept on record, so name nobody.", reason),
    trouble, el("button", { class: grave ? "danger" : "primary", "data-key": "confirm" }, title));
  const box = dialog(title, form);
  form.querySelector("input")?.focus();

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    // Each request has a key of its own, so a second one would be a second credit.
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      const done = await perform(reason.value);
      box.close();
      await after();
      notice(done);
    } catch (error) {
      if (!(error instanceof Problem) || !box.open) throw error;
      trouble.textContent = error.message;
    } finally {
      form.ariaBusy = "false";
    }
  }
}
