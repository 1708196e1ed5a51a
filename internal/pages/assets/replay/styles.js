// The styles of the replay and of a verdict, so that a page need only import either.

import { el } from "../dom.js";

export const styled = new Promise((done) => {
  document.head.append(el("link", { rel: "stylesheet", href: "/assets/replay.css", onload: done, onerror: done }));
});
