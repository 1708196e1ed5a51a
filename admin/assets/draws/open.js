// Opening a public draw outside the schedule.

import { editions } from "/assets/games/lotto/view.js";
import { el, labelled } from "../../dom.js";
import { confirmAct } from "../act.js";

/**
 * @param {string} name
 * @param {Record<string, string>} choices
 */
const choose = (name, choices) => el("select", { name }, Object.entries(choices).map(([value, label]) => el("option", { value }, label)));

/** @param {() => unknown} after */
export function askToOpen(after) {
  const length = el("input", { type: "number", name: "length", value: 10, min: 1, max: 999_999, required: true });
  const unit = choose("unit", { m: "Minutes", s: "Seconds", h: "Hours" });
  const rules = choose("rules", editions);
  confirmAct({
    title: "Open a draw", after: () => after(),
    effect: "Anyone can buy tickets until it closes. It starts at the first jackpot, and passes nothing on.",
    field: el("div", { class: "stack" }, el("div", { class: "draws-pair" }, labelled("Closes in", length), labelled("Unit", unit)), labelled("Edition", rules)),
    act: (reason) => ({
      what: "The new draw", path: "/admin/draws", body: { closes_in: length.valueAsNumber + unit.value, options: { rules: rules.value }, reason },
    }),
    done: () => "The draw is on sale.",
  });
}
