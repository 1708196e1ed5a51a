// A draw's result, with what staff corrected and the other results recorded for it.

import { el } from "/assets/dom.js";
import { when } from "/assets/format.js";
import { ballRow } from "./balls.js";
import { numbersText } from "./words.js";

/**
 * @param {API.Draw} draw
 * @param {API.Lottery} lottery
 */
export const result = (draw, lottery) => el("div", { class: "lotto-result" },
  draw.white.length > 0 ? ballRow(draw, lottery) : el("strong", {}, "No draw"),
  draw.correction && el("p", {}, el("strong", { class: "amber" }, "Corrected"), ` ${when(draw.correction.at)}: ${draw.correction.reason}`),
  draw.others?.map((other) => el("p", { class: "muted" },
    other.standing === "conflict" ? [el("strong", { class: "amber" }, "Disputed"), " by "] : "Replaces ", numbersText(other),
    other.source && ` (${other.source})`)));
