// Where tickets are bought: quick picks, the slip, or a refill for a player who can afford neither.

import { givesRefills } from "/assets/board.js";
import { el, fill, refill } from "/assets/dom.js";
import { money, several } from "/assets/format.js";
import { buildPicker } from "./picker.js";

/** @import { Move } from "/assets/api.js" */
/** @import { Scene, Table } from "/assets/board.js" */

/** @param {Table} table */
export function buildShop(table) {
  const [counter, slip] = [el("div", { class: "lotto-counter" }), el("div")];
  const node = el("section", { class: "lotto-shop", "aria-label": "Buy tickets", hidden: true }, counter, slip);
  let [game, offered] = ["", ""];

  /** @param {Move} move */
  const buy = (move) => table.play(move, { guard: true });

  /**
   * @param {Move} move
   * @param {number} price
   */
  function quickPick(move, price) {
    const picks = Number(move.quick_picks);
    return el("button", { "data-key": `quick-${picks}`, onclick: () => buy(move) }, several(picks, "quick pick"), el("small", {}, money(picks * price)));
  }

  /** @param {Scene<API.LottoView>} scene */
  function nothingToBuy({ view, balance, practice, entry }) {
    if (balance >= view.price) return el("p", {}, "You can buy no more tickets in this draw.");
    if (view.tickets.length) return el("p", {}, "You cannot afford another ticket. Good luck with these.");
    return [el("p", { class: "bad" }, "Out of money"), givesRefills && !practice && !entry && el("button", { class: "primary", "data-key": "refill", onclick: table.refill }, "Refill")];
  }

  /** @param {Scene<API.LottoView>} scene */
  function show(scene) {
    const { view } = scene, purchases = scene.moves.filter((move) => move.type === "buy");
    node.hidden = view.phase !== "selling";
    slip.hidden = purchases.length === 0;
    if (scene.id !== game) fill(slip, buildPicker(view, buy));
    game = scene.id;
    // A button that is replaced between the press and the release loses its click.
    const offer = JSON.stringify([game, purchases, purchases.length || [scene.balance, view.tickets.length]]);
    if (offer !== offered) refill(counter, purchases.length ? purchases.map((move) => quickPick(move, view.price)) : nothingToBuy(scene));
    offered = offer;
  }

  return { node, show };
}
