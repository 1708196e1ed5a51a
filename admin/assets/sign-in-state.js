// A staff page whose sign-in has ended says so, and hides what it showed. It keeps what was typed, for a sign-in in another tab.

import { get, ifProblem, whenUnidentified } from "/assets/api.js";
import { byId, el, fill } from "/assets/dom.js";

const who = byId("who"), page = byId("page");
const identity = [...who.childNodes];
const tabs = new BroadcastChannel("baize.staff");
const explanation = "Your sign-in has ended. Sign in again, and you will be brought back to this page.";

// Loading the page again asks for a sign-in, and then leads back here.
const ended = el("section", { class: "panel stack sign-in", id: "signed-out", role: "alert" },
  el("h1", {}, "Signed out"), el("p", {}, explanation),
  el("button", { class: "primary", "data-key": "sign-in", onclick: () => location.reload() }, "Sign in"));

function showEnded() {
  fill(who);
  page.hidden = true;
  if (!ended.isConnected) page.before(ended);
  return explanation;
}

async function checkSignIn() {
  if (document.hidden) return;
  const isSignedIn = await get("/admin/clock").then(() => true, ifProblem(() => false));
  if (!isSignedIn || !ended.isConnected) return;
  ended.remove();
  fill(who, identity);
  page.hidden = false;
}

whenUnidentified(showEnded);
who.addEventListener("submit", () => tabs.postMessage("signed out"));
tabs.onmessage = () => {
  for (const box of document.querySelectorAll("dialog")) box.close();
  showEnded();
};
document.addEventListener("visibilitychange", checkSignIn);
addEventListener("focus", checkSignIn);
