// The lotto audit: a lottery's history or, with ?draw=ID, one of the house's draws.

import { loadBoard } from "/assets/board.js";
import { loadStyles } from "/assets/dom.js";
import { param } from "/assets/place.js";
import { showDraw } from "./draw.js";
import { showLottery } from "./lottery.js";
import { openPage } from "../staff.js";

await openPage(async (page) => {
  await Promise.all([loadBoard("lotto"), loadStyles("/assets/admin/draws/draws.css")]);
  const draw = param("draw");
  await (draw ? showDraw(page, draw) : showLottery(page));
});
