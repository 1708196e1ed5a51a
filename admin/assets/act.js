// The dialog in which staff confirm an act, that is, a change that is logged, and give their reason.

import { Problem } from "/assets/api.js";
import { dialog, el, handleSubmit, labelled, notice } from "/assets/dom.js";
import { announce, announceFailure, sendAct } from "./send-act.js";

/** @import { Act } from "./send-act.js" */

/**
 * The latest dialog with each title, which is closed when an earlier dialog's act is answered.
 * @type {Map<string, HTMLDialogElement>}
 */
const latest = new Map();

/** Two dialogs that sent the same act share its answer, which is told once. */
const told = new WeakSet();

/** Who will read a reason. Every act that takes one has to say. */
const readersInWords = {
  anyone: "Anyone can read it",
  link: "Anyone with the game's link can read it",
  player: "The player, staff and auditors read it",
  staff: "Staff and auditors read it",
};

/** Refusals which mean that someone else has got there first, so that the page is out of date. */
const overtaken = ["already_banned", "not_banned", "game_over", "contest_closed", "not_repeating", "already_void", "already_disqualified", "not_disqualified", "already_redrawn", "redraw_under_way"];

/**
 * The double click that opens a dialog must not also confirm it.
 * @param {MouseEvent} click
 */
const ignoreSecondClick = (click) => click.detail > 1 && click.preventDefault();

/**
 * @template Answer
 * @param {object} ask
 * @param {string} ask.title Also the words on the button.
 * @param {string} ask.effect What will happen.
 * @param {HTMLElement} [ask.field] Something more to fill in.
 * @param {keyof typeof readersInWords | false} ask.readers Who will read the reason, or false for an act that takes none.
 * @param {boolean} [ask.grave] It cannot be undone.
 * @param {(reason: string) => Act} ask.act
 * @param {(answer: Answer) => string} ask.done Gives a sentence that says what was done.
 * @param {(refusal: string) => string} [ask.reword] Puts the server's refusal in the dialog's terms.
 * @param {(answer: Answer) => unknown} ask.after Brings the page up to date.
 */
export function confirmAct({ title, effect, field, readers, grave, act, done, reword, after }) {
  const reason = el("input", { name: "reason", required: true, maxlength: 500, autocomplete: "off" });
  const trouble = el("p", { class: "bad", role: "alert" });
  const waiting = el("p", { class: "muted", role: "status" });
  const form = el("form", { class: "stack act", onsubmit: handleSubmit(submit) },
    el("p", {}, effect), field,
    readers && labelled(`Reason. ${readersInWords[readers]}, for good, so name nobody.`, reason),
    trouble, waiting, el("button", { class: grave ? "danger" : "primary", "data-key": "confirm", onclick: ignoreSecondClick }, title));
  const box = dialog(title, form);
  latest.set(title, box);
  form.querySelector("input")?.focus();

  async function submit() {
    if (waiting.textContent) return;
    waiting.textContent = "Waiting for an answer. If you close this, you will still be told what came of it.";
    trouble.textContent = "";
    form.ariaBusy = "true";
    let what = "The change";
    /** @type {Answer} */
    let answer;
    try {
      const sending = act(reason.value);
      ({ what } = sending);
      answer = await sendAct(sending);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      error.message = reword?.(error.message) ?? error.message;
      if (box.open) trouble.textContent = error.message;
      else announceFailure(what, error);
      if (overtaken.includes(error.code ?? "")) box.addEventListener("close", () => location.reload());
      return;
    } finally {
      waiting.textContent = "";
      form.ariaBusy = "false";
    }
    if (told.has(Object(answer))) return;
    told.add(Object(answer));
    if (box.open) notice(done(answer));
    else announce(done(answer), "good");
    // Someone who has opened the dialog again, thinking the act lost, must not go on to send it.
    latest.get(title)?.close();
    await after(answer);
  }
}
