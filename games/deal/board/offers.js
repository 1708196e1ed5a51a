// The tracker's real offers: typing one in, listing them, and correcting one.

import { dataTable, dialog, el, labelled } from "/assets/dom.js";
import { roundMoney } from "/assets/format.js";
import { chart } from "./chart.js";
import { cash } from "./money.js";

/** @import { Table } from "/assets/board.js" */

const mostInTopPrizes = 10;

/**
 * Reads an amount as people type it, such as "$12,500". Anything else is NaN.
 * @param {string} text
 */
function centsIn(text) {
  const figure = text.trim().replace(/^[$£]\s*/, "");
  return /^(\d+|\d{1,3}(,\d{3})+)(\.\d{1,2})?$/.test(figure) ? Math.round(Number(figure.replaceAll(",", "")) * 100) : NaN;
}

/** @param {string} name */
export function offerField(name) {
  const field = el("input", { name, inputmode: "decimal", autocomplete: "off", required: true, oninput: () => { field.setCustomValidity(""); } });
  return field;
}

/**
 * The cents in a field. If it holds no offer, it tells the viewer so.
 * @param {HTMLInputElement} field
 * @param {API.DealTrackerView} view
 */
export function offerIn(field, view) {
  const cents = centsIn(field.value), most = mostInTopPrizes * Math.max(...view.amounts);
  field.setCustomValidity(cents >= 1 && cents <= most ? "" : `Enter an amount such as 12,500, up to ${cash(view, most)}.`);
  return field.reportValidity() ? cents : undefined;
}

/**
 * @param {Table} table
 * @param {API.DealTrackerView} view
 * @param {API.DealTrackerOffer} offer
 */
function correct(table, view, offer) {
  const field = offerField("corrected");
  field.value = roundMoney(offer.cents);
  const change = (/** @type {Event} */ event) => {
    event.preventDefault();
    const cents = offerIn(field, view);
    if (!cents) return;
    box.close();
    if (cents !== offer.cents) table.play({ type: "change_offer", offer: offer.number, cents });
  };
  const remove = () => {
    box.close();
    table.play({ type: "remove_offer", offer: offer.number });
  };
  const box = dialog(`Round ${offer.round}'s offer`, el("form", { class: "stack", onsubmit: change },
    labelled(`What the banker offered, in ${view.currency}`, field),
    el("div", { class: "row" },
      el("button", { class: "primary", "data-key": "change" }, "Change"),
      el("button", { type: "button", class: "danger", "data-key": "remove", onclick: remove }, "Remove this offer"))));
  field.focus();
  field.select();
}

/**
 * @param {API.DealTrackerView} view
 * @param {Table | null} table With one, each offer is a button that corrects it.
 */
export function comparison(view, table) {
  if (view.offers.length === 0) return el("p", { class: "muted" }, "No offers yet. Each one recorded is charted here, against the mean and the prediction.");
  const whole = (/** @type {number} */ cents) => cash(view, cents < 100_00 ? cents : Math.round(cents / 100) * 100);
  const amount = (/** @type {API.DealTrackerOffer} */ offer) => {
    const figure = cash(view, offer.cents);
    const label = `Change or remove the offer of ${figure}`;
    return table ? el("button", { class: "quiet", "data-key": `offer-${offer.number}`, "aria-label": label, onclick: () => correct(table, view, offer) }, figure) : figure;
  };
  return [chart(view), dataTable([
    ["Round", (offer) => offer.round],
    ["Offer", amount, "number"],
    ["Predicted", (offer) => whole(offer.prediction), "number"],
    ["Mean", (offer) => whole(offer.mean), "number wide-only"],
    ["Of mean", (offer) => `${offer.percent_of_mean}%`, "number"],
  ], view.offers), table && el("p", { class: "muted tip" }, "Mistyped? Choose an offer to change or remove it.")];
}
