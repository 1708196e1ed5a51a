// Staff pages send every change through this file. An act is done once, or its sender is told that it was not.

import { Problem, randomHex, send } from "/assets/api.js";
import { byId, el } from "/assets/dom.js";

/**
 * @typedef {object} Act
 * @property {string} what Names it in a sentence: "The credit of 5.00 to Maple #7KQ2".
 * @property {string} path
 * @property {string} [method] POST, if left out.
 * @property {object} [body]
 * @property {string} [blobId] Tells one Blob body from another. A Blob is never stored, so another page cannot send it again.
 * @property {boolean} [unkeyed] Its route takes no idempotency key, so another page must not send it again.
 * @property {boolean} [personal] It names someone, so it is not stored in the browser, where that would outlive an erasure.
 */
/** @typedef {{act: Act, key: string, sentAt: number}} Unsettled */

/** An act that was left for longer than this may no longer be wanted, and is not sent again unasked. */
const resendWithinMs = 10 * 60_000;

/** The server keeps each sender's keys apart, so one person's act must never be sent again by another. */
const storagePrefix = `baize-act ${encodeURIComponent(byId("who").dataset.name ?? "")} `;

/** @type {Map<string, {act: Act, answer: Promise<unknown>}>} */
const underWay = new Map();

/**
 * Acts of one kind on one thing share a slot, and only one of them is unsettled at a time.
 * @param {Act} act
 */
const slotOf = ({ path }) => storagePrefix + path.split("?")[0];

/**
 * @param {Act} one
 * @param {Act} other
 */
const same = (one, other) => one.path === other.path && one.blobId === other.blobId && JSON.stringify(one.body) === JSON.stringify(other.body);

/**
 * @param {string} slot
 * @returns {Unsettled | null}
 */
const stored = (slot) => JSON.parse(localStorage.getItem(slot) ?? "null");

/**
 * Says something above the page until it is dismissed, since its reader may be looking elsewhere.
 * @param {string} text
 * @param {"good" | "amber" | "bad"} tone
 */
export function announce(text, tone) {
  /** @type {HTMLElement} */
  const line = el("div", { class: "ruling row", "data-tone": tone },
    el("span", {}, text, " ", el("a", { href: "/admin/acts" }, "What staff did")),
    el("button", { class: "quiet", onclick: () => line.remove() }, "Dismiss"));
  byId("outcomes").append(line);
  return line;
}

/**
 * @param {string} what
 * @param {Problem} problem
 */
export const announceFailure = (what, problem) =>
  announce(problem.status >= 500 ? problem.message : `${what} was not made. ${problem.message}`, "bad");

/**
 * Sends an act, and keeps its key until the server has said yes or no. The same act sent meanwhile
 * shares the answer.
 * @template Answer
 * @param {Act} act
 * @returns {Promise<Answer>}
 */
export async function sendAct(act) {
  const slot = slotOf(act);
  const earlier = underWay.get(slot);
  if (earlier && !same(earlier.act, act)) {
    throw new Problem(409, { detail: `${earlier.act.what} is still waiting for an answer, so this one was not sent.` });
  }
  const answer = earlier?.answer ?? settle(slot, act).finally(() => underWay.delete(slot));
  underWay.set(slot, { act, answer });
  return /** @type {Promise<Answer>} */ (answer);
}

/**
 * @param {string} slot
 * @param {Act} act
 */
async function settle(slot, act) {
  const left = stored(slot);
  const unsettled = left && same(left.act, act) ? left : { act, key: randomHex(), sentAt: Date.now() };
  if (!act.personal) localStorage.setItem(slot, JSON.stringify(unsettled));
  try {
    const answer = await send(act.method ?? "POST", act.path, act.body, { "Idempotency-Key": unsettled.key });
    localStorage.removeItem(slot);
    return answer;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.status < 500) localStorage.removeItem(slot);
    else error.message = `${act.what} may or may not have been made: the server failed. It is safe to send it again, unchanged.`;
    throw error;
  }
}

/** Finds out and tells what became of the acts whose pages were left before the answer came. */
export async function settleLeftActs() {
  for (const slot of Object.keys(localStorage).filter((name) => name.startsWith(storagePrefix))) {
    const left = stored(slot);
    if (!left) continue;
    const { act, sentAt } = left;
    if (act.unkeyed || act.blobId || Date.now() - sentAt > resendWithinMs) {
      localStorage.removeItem(slot);
      announce(`${act.what} had no answer when you left. See whether it was made before you send it again.`, "amber");
      continue;
    }
    const waiting = announce(`${act.what} had no answer when you left. Asking again…`, "amber");
    await sendAct(act).then(() => announce(`${act.what} was made, once.`, "good"), (problem) => announceFailure(act.what, problem));
    waiting.remove();
  }
}
