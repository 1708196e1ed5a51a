// The lotto audit: a lottery's history or, with ?draw=ID, one of the house's draws.

import { loadBoard } from "../board.js";
import { el } from "../dom.js";
import { showDraw } from "./draws/draw.js";
import { showLottery } from "./draws/lottery.js";
import { openPage } from "./staff.js";

await openPage(async (page) => {
  const styled = new Promise((done) => document.head.append(el("link", { rel: "stylesheet", href: "/assets/admin/draws/draws.css", onload: done, onerror: done })));
  await Promise.all([loadBoard("lotto"), styled]);
  const draw = new URLSearchParams(location.search).get("draw");
  await (draw ? showDraw(page, draw) : showLottery(page));
});
