// Where a raffle's chance comes from: the organiser's choice, and the room's dice.

import { get, Problem } from "/assets/api.js";
import { el, handleSubmit, labelled } from "/assets/dom.js";
import { sendAct } from "../send-act.js";

/** @typedef {API.Raffle["chance"]} Source */

/** @type {Record<Source, [name: string, trust: string]>} */
export const sources = {
  beacon: ["A public beacon", "Needs the internet. Entrants trust the public drand network, and this server's word on when the list was sealed. Nobody here picks the winner."],
  room: ["Dice in the room", "Needs no internet. You roll ten or more dice after the close, where all can see. Entrants trust their own eyes, or those who were there."],
  house: ["This server's own seed", "Entrants must trust whoever runs this server, who could choose the winner without any check showing it."],
};

/** It is asked for as the page loads, so that no dialog waits for it. */
const defaults = /** @type {Promise<API.RaffleDefaults>} */ (get("/admin/raffles/defaults"));

/**
 * The three choices. The server's own seed is chosen only by hand, or for the redraw of a raffle that had it.
 * @param {Source} wanted Dice stand in for a beacon that is turned off.
 */
export async function chanceField(wanted) {
  const beaconIsOff = (await defaults).chance !== "beacon";
  const chosen = wanted === "beacon" && beaconIsOff ? "room" : wanted;
  const note = el("p", { class: "amber", role: "status" }, beaconIsOff && "The beacon is turned off on this server.");
  const node = el("fieldset", { class: "stack sources" }, el("legend", {}, "Where the chance comes from"),
    Object.entries(sources).map(([value, [name, trust]]) => el("label", { class: "choice" },
      el("input", { type: "radio", name: "chance", value, checked: value === chosen, disabled: beaconIsOff && value === "beacon" }),
      el("span", {}, el("strong", {}, name), el("small", { class: "muted" }, trust)))), note);
  const inputs = [...node.querySelectorAll("input")];
  return {
    node,
    read: () => /** @type {Source} */ (inputs.find(({ checked }) => checked)?.value),
    /**
     * Chooses the dice if the server has found no beacon, and puts that refusal in the form's words.
     * @param {string} refusal
     */
    offerDice(refusal) {
      if (!refusal.includes("beacon cannot be reached")) return refusal;
      for (const input of inputs) input.checked = input.value === "room";
      node.dispatchEvent(new Event("change", { bubbles: true }));
      note.textContent = "The beacon could not be reached, so dice are now chosen.";
      return "This server cannot reach the beacon, so nothing was opened. Dice in the room are now chosen: press again to go on with them.";
    },
  };
}

const fewestRolls = 10;

/**
 * The form in which the organiser types the rolls.
 * @param {string} id
 * @param {() => unknown} after
 */
function diceForm(id, after) {
  const dice = el("input", { name: "dice", inputmode: "numeric", autocomplete: "off", required: true, oninput: tell });
  const said = el("p", { role: "status" });

  function tell() {
    const rolls = dice.value.match(/[1-6]/g)?.length ?? 0;
    said.className = "muted";
    said.textContent = `${rolls} of at least ${fewestRolls} rolls. They count once, and cannot be changed.`;
  }

  async function submit() {
    try {
      await sendAct({ what: "The roll of the dice", path: `/admin/raffles/${id}/roll`, body: { dice: dice.value } });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      said.className = "bad";
      said.textContent = error.message;
    }
    await after();
  }

  tell();
  return el("form", { class: "stack dice", "data-raffle": id, onsubmit: handleSubmit(submit) },
    labelled("The rolls, in the order in which they fell", dice), said, el("button", { class: "primary", "data-key": "roll" }, "Draw with these dice"));
}

/**
 * Keeps one dice form in a place for as long as a raffle waits for dice, so that no refresh loses what has been typed.
 * @param {HTMLElement} place
 * @param {API.Raffle | undefined} live
 * @param {() => unknown} after
 */
export function keepDiceForm(place, live, after) {
  const id = live?.chance === "room" && live.phase === "sealed" ? live.id : undefined;
  place.hidden = !id;
  if (place.querySelector("form")?.dataset.raffle !== id) place.replaceChildren(id ? diceForm(id, after) : "");
}
