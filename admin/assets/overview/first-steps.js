// What is left to do in a new house.

import { el } from "/assets/dom.js";
import { sendAct } from "../send-act.js";

/**
 * @param {API.FirstStep[]} left
 * @param {string} [folder] Where the backups are, unless they are off.
 */
export function firstStepsPanel(left, folder) {
  const steps = {
    name: ["Name the house", "/admin/house", "Players see the name on every page."],
    members: ["Invite members", "/admin/invite", "Upload the list, and send or print their invitations."],
    staff: ["Add yourself and other staff", "/admin/house", "The server’s own link signs you in for 12 hours. A staff link lasts, and needs no terminal."],
    backups: ["Copy the backups off this machine", "#backups", folder ? `Have another machine fetch ${folder} every day.` : "This server keeps none: turn them on first."],
  };
  const list = el("ul", { class: "steps" }, left.map(({ step }) => {
    if (step === "new_house") return undefined; // the alarm about backups asks this
    const [title, href, how] = steps[step];
    async function tick() {
      await sendAct({ what: `The tick for “${title}”`, path: "/admin/first-steps", body: { step }, unkeyed: true });
      item.remove();
      if (!list.hasChildNodes()) panel.remove();
    }
    const label = step === "backups" ? "Done" : "Skip";
    /** @type {HTMLElement} */
    const item = el("li", {}, el("div", {}, el("a", { href }, title), el("p", { class: "muted" }, how)),
      el("button", { "data-key": step, "aria-label": `${label}: ${title}`, onclick: tick }, label));
    return item;
  }));
  /** @type {HTMLElement} */
  const panel = el("section", { class: "panel", id: "first-steps" }, el("h2", {}, "First steps"), list);
  return list.hasChildNodes() && panel;
}
