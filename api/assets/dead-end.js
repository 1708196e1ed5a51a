// What a page shows in place of something that does not exist or may not be seen.

import { byId, el, fill } from "/assets/dom.js";

/** @param {string} why */
export function showDeadEnd(why, href = "/", label = "See the tables") {
  fill(byId("page"), el("p", { class: "panel", role: "alert" }, why, " ", el("a", { href }, label)));
}
