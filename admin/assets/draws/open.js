// Opening a public draw outside the schedule.

import { editions } from "/assets/games/lotto/view.js";
import { el, labelled } from "/assets/dom.js";
import { confirmAct } from "../act.js";
import { selectField } from "../fields.js";

/** @param {() => unknown} after */
export function askToOpen(after) {
  const length = el("input", { type: "number", name: "length", value: 10, min: 1, max: 999_999, required: true });
  const unit = selectField("unit", [["m", "Minutes"], ["s", "Seconds"], ["h", "Hours"]]);
  const rules = selectField("rules", Object.entries(editions));
  confirmAct({
    title: "Open a draw", readers: "link", after,
    effect: "Anyone can buy tickets until it closes. It starts at the first jackpot, and passes nothing on.",
    field: el("div", { class: "stack" }, el("div", { class: "pair" }, labelled("Closes in", length), labelled("Unit", unit)), labelled("Edition", rules)),
    act: (reason) => ({
      what: "The new draw", path: "/admin/draws", body: { closes_in: length.valueAsNumber + unit.value, options: { rules: rules.value }, reason },
    }),
    done: () => "The draw is on sale.",
  });
}
