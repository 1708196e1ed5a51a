// The notice on every staff page while the server's clock is in doubt.

import { get, Problem } from "/assets/api.js";
import { el, fill } from "/assets/dom.js";
import { announce, announceFailure, sendAct } from "./send-act.js";

/** @param {string} time */
const inFull = (time) => el("strong", {}, new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" }));

/**
 * @param {HTMLElement} notice
 * @param {boolean} mayConfirm
 */
export async function showClock(notice, mayConfirm) {
  /** @type {API.Clock} */
  const { time, machine_time: machineTime, leap_seconds: leap, ahead_seconds: ahead } = await get("/admin/clock");

  async function confirm() {
    const what = "The confirmation of the clock";
    try {
      await sendAct({ what, path: "/admin/clock/confirm", body: { leap_seconds: leap }, unkeyed: true });
      announce("The server’s clock is confirmed. If that signs you out, sign in again.", "good");
      notice.hidden = true;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      announceFailure(what, problem);
      await showClock(notice, mayConfirm);
    }
  }

  const times = el("p", {}, "The server’s clock says ", inFull(machineTime), ". The house keeps its own time, which is ", inFull(time), ".");
  notice.hidden = !leap && !ahead;
  if (!leap) {
    fill(notice, el("h2", { class: "bad" }, "The log is ahead of the server’s clock"), times,
      el("p", {}, "The log’s time cannot go back, so it runs 1% slow until the two meet. Until then, no draw or raffle that needs the beacon can open."));
    return;
  }
  fill(notice, el("h2", { class: "bad" }, `The server’s clock has leapt ${leap > 0 ? "forward" : "back"}`), times,
    el("p", {}, "The leap has moved nothing, but draws and raffles that need the beacon may have to wait. If the server’s clock is wrong, put it right, and this notice goes away."),
    el("p", {}, `If it is right, ${mayConfirm ? "confirm it" : "ask an admin to confirm it"}. `, leap > 0
      ? "Every draw, raffle and contest that is due by that time then closes at once, and that cannot be undone."
      : "The log’s time cannot go back, so it then stays ahead of the clock."),
    mayConfirm && el("div", {}, el("button", { "data-key": "confirm-clock", onclick: confirm }, "The server’s clock is right")));
}
