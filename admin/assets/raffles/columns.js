// The picker in which an organiser says where a list has its names and weights.

import { sheetPicker } from "../sheet-picker.js";

/** @import { Extra } from "../sheet-picker.js" */

/** @type {Record<"label" | "weight" | "tickets" | "repeats", Extra>} */
const extra = {
  label: ["label", "Names", [["all", "Each whole line is one"], ["each", "Every cell is one"]]],
  weight: ["weight", "Weights", [["none", "None: equal chances"], ["typed", "Beside the names, as in Ana x3"]]],
  tickets: ["tickets", "Ticket numbers", [["", "None"], ["typed", "Beside the names, as in Ana 1-5"]]],
  repeats: ["repeats", "Rows with the same name", [["add", "One person, chances added"], ["once", "One person, first row only"], ["separate", "Different people"]]],
};

/** @param {(answers: API.Proposal) => void} answered */
export const listPicker = (answered) => sheetPicker({
  roles: [["label", "Name"], ["weight", "Weight"], ["tickets", "Ticket numbers"]],
  onlyOne: ["weight", "tickets"],
  answer: (having, { weight, tickets }) => ({
    label: having("label").join("+") || "all",
    weight: having("weight").join() || (weight === "typed" ? weight : "none"),
    tickets: having("tickets").join() || (tickets === "typed" && having("weight").length === 0 ? tickets : ""),
  }),
  extras: ({ roles, proposal }) => [
    ...(roles.includes("label") ? [] : [extra.label]),
    ...(roles.includes("weight") || roles.includes("tickets") ? [] : [...(proposal.tickets ? [] : [extra.weight]), extra.tickets]),
    ...(proposal.repeats ? [extra.repeats] : []),
  ],
  answered,
});
