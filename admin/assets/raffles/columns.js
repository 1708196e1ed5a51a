// The fields in which an organiser says where a list has its names and weights.

import { el, fill, labelled } from "../../dom.js";
import { choose } from "../fields.js";

/** @typedef {{label?: string, weight?: string, header?: boolean}} Columns */

/** How many columns are offered of a list that could not be read at all. */
const unseenColumns = 26;

export function columnFields() {
  const header = choose("header", [["", "Work it out"], ["true", "Holds headings"], ["false", "Is an entrant"]]);
  const label = choose("label", [["", "Work it out"], ["all", "Each whole line"]]);
  const rest = choose("rest", [["", "Nothing"]]);
  const weight = choose("weight", [["", "Work it out"], ["none", "None: equal chances"]]);
  const pickers = [label, rest, weight].map((select) => ({ select, fixed: [...select.options] }));
  const restField = labelled("Followed by, such as a last name", rest);
  const namesAreInAColumn = () => Number(label.value) > 0;

  /** @param {string[]} [headings] */
  function offerColumns(headings = Array(unseenColumns).fill("")) {
    for (const { select, fixed } of pickers) {
      const chosen = select.value;
      // A choice stays in sight for as long as it is sent, even if the list has lost that column.
      const length = Math.max(headings.length, Number(chosen) || 0);
      fill(select, fixed, Array.from({ length }, (_, i) => el("option", { value: i + 1 }, `Column ${i + 1}${headings[i] ? `: ${headings[i]}` : ""}`)));
      select.value = chosen;
    }
    restField.hidden = !namesAreInAColumn();
    weight.disabled = label.value === "all";
  }

  return {
    node: el("div", { class: "columns" }, labelled("Names", label), restField, labelled("Weights", weight), labelled("The first row", header)),
    offerColumns,
    reset() {
      for (const select of [header, label, rest, weight]) select.value = "";
    },
    /** @returns {Columns} */
    read: () => ({
      label: namesAreInAColumn() && rest.value ? `${label.value}+${rest.value}` : label.value,
      weight: weight.value,
      ...(header.value && { header: header.value === "true" }),
    }),
  };
}
