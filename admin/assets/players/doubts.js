// The people on a list who may be members already, each with a choice of who they are.

import { el, labelled } from "/assets/dom.js";
import { selectField } from "../fields.js";

const someoneNew = "new";

export function doubtFields() {
  /** @type {{doubt: API.Doubt, field: HTMLSelectElement}[]} */
  let asked = [];

  function takeAllForMembers() {
    for (const { doubt: { members }, field } of asked) {
      if (members.length === 1) field.value ||= members[0].id;
    }
  }

  return {
    /** @param {API.Doubt[]} doubts */
    show(doubts) {
      asked = doubts.map((doubt, i) => {
        const known = doubt.members.map(({ id, name, outside_id: outsideID }) => [id, `The member ${name}${outsideID === name ? "" : `, ${outsideID}`}`]);
        const field = selectField(`doubt-${i + 1}`, [["", "Choose…"], ...known, [someoneNew, "Someone new, who gets a wallet"]]);
        field.required = true;
        return { doubt, field };
      });
      return doubts.length > 0 && el("div", { class: "stack", id: "doubts" },
        asked.map(({ doubt, field }) => labelled(`Who is ${doubt.listed}?`, field)),
        doubts.length > 1 && el("div", {}, el("button", { type: "button", "data-key": "all-known", onclick: takeAllForMembers }, "All the rest are members")));
    },

    /**
     * Gives null, and points at the field, if a choice is still to be made.
     * @returns {API.Decision[] | null}
     */
    decisions: () => (asked.every(({ field }) => field.reportValidity())
      ? asked.map(({ doubt, field }) => ({ listed: doubt.listed, member: field.value === someoneNew ? undefined : field.value }))
      : null),
  };
}
