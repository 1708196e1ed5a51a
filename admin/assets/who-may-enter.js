// The field that keeps a contest or a raffle to members.

import { readHouse } from "/assets/clock.js";
import { el } from "/assets/dom.js";

export async function whoMayEnter() {
  const house = await readHouse();
  const box = el("input", { type: "checkbox", name: "members_only", checked: Boolean(house.has_members), onchange: update });
  const says = el("p", { role: "status" });

  function update() {
    const risk = box.checked
      ? !house.has_members && "This house has no members yet, so nobody can enter until you add some under Players."
      : house.join === "open" && "Guests can enter, and one person can join as several guests and so enter twice.";
    says.className = risk ? "amber" : "muted";
    says.textContent = risk || (box.checked ? "Each member can enter once, and no guest can." : "Every player can enter, any guest from before the house was closed too.");
  }

  update();
  return { node: el("div", { class: "stack" }, el("label", { class: "choice" }, box, "Members only"), says), read: () => ({ members_only: box.checked }) };
}
