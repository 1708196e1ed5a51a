// Picking one player, by whatever support was told about them.

import { get, ifProblem } from "/assets/api.js";
import { el, fill, labelled } from "/assets/dom.js";
import { nameWithTag } from "/assets/names.js";
import { param } from "/assets/place.js";
import { getAccount, playerLink } from "./names.js";

/** @import { List } from "/assets/api.js" */

const mostOffered = 12;

export const searchBox = () => el("input", {
  type: "search", name: "q", maxlength: 255, placeholder: "Maple, or #7KQ2", autocomplete: "off", autocapitalize: "none", spellcheck: "false",
});

/**
 * What to search for. A pasted link to a player stands for their id.
 * @param {string} text
 */
export const searchText = (text) => /\/players\/(p_[a-z0-9]+)/.exec(text)?.[1] ?? text.trim();

/**
 * @param {string} label
 * @param {(id: string) => unknown} pick Is given an empty id when the search is emptied.
 * @param {(text: string) => Promise<boolean>} [claim] Is offered the text first, and returns true if it has dealt with it, as with a game's id.
 */
export function playerPicker(label, pick, claim) {
  const box = searchBox();
  const trouble = el("p", { class: "bad", role: "alert" });
  const offers = el("div", { class: "row", role: "status" });
  const element = el("form", { class: "picker", role: "search", onsubmit: submit },
    el("div", { class: "find" }, labelled(label, box), el("button", { class: "primary", "data-key": "find" }, "Find")), trouble, offers);
  let latest = 0;

  /** @param {string} id */
  function choose(id) {
    fill(offers);
    return pick(id);
  }

  /** @param {string} q */
  async function search(q) {
    const asked = ++latest;
    if (!q) return choose("");
    if (await claim?.(q)) return;
    const { items, next } = /** @type {List<API.Account>} */ (await get("/admin/players", { q, limit: mostOffered }));
    if (asked !== latest) return;
    if (items.length === 1) return choose(items[0].id);
    if (items.length === 0) trouble.textContent = "No player matches.";
    fill(offers, items.length > 0 && el("span", { class: "muted" }, "Which one?"),
      items.map(({ id, name }) => el("button", { type: "button", class: "player-name", "data-key": id, onclick: () => choose(id) }, nameWithTag(name, id))),
      next && el("span", { class: "muted" }, "There are more. Type more of the name, or its tag."));
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    trouble.textContent = "";
    await search(searchText(box.value)).catch(ifProblem((error) => (trouble.textContent = error.message)));
  }

  return element;
}

/**
 * Says which player the address narrows a list to, if any.
 * @param {HTMLElement} line
 * @param {string} lead The words before the name.
 */
export async function sayWhose(line, lead) {
  const id = param("player");
  fill(line);
  const account = id && await getAccount(id);
  if (account && id === param("player")) fill(line, lead, " ", playerLink(account.name, id));
}
