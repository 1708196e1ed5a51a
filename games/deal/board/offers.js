// The tracker's real offers: typing one in, listing them, and correcting one.

import { dataTable, dialog, el, handleSubmit, labelled } from "/assets/dom.js";
import { centsIn, roundMoney, several } from "/assets/format.js";
import { chart } from "./chart.js";
import { cash, roughCash } from "./money.js";

/** @import { Table } from "/assets/board.js" */

const mostInTopPrizes = 10;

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

/** @param {API.DealTrackerView} view */
const casesOpen = (view) => view.amounts.length - view.remaining.length;

/**
 * How many cases were open at an offer that is typed now. In the middle of a round, it is the last round's if that has none.
 * @param {API.DealTrackerView} view
 */
export function likelyOpened(view) {
  const late = view.to_open > 0 && view.round > 1 && !view.offers.some(({ round }) => round >= view.round - 1);
  return late ? view.round_ends[view.round - 2] : casesOpen(view);
}

/**
 * Lists the points of the show so far to which an offer can be moved.
 * @param {API.DealTrackerView} view
 * @param {API.DealTrackerOffer} offer
 */
function whenField(view, offer) {
  const points = Array.from({ length: casesOpen(view) }, (_, i) => i + 1).filter((opened) => opened !== offer.opened);
  const name = (/** @type {number} */ opened) => {
    const round = view.round_ends.indexOf(opened) + 1;
    return `After ${several(opened, "case")}${round ? `: the end of round ${round}` : ""}`;
  };
  return el("select", { name: "opened" },
    el("option", { value: "" }, offer.opened ? name(offer.opened) : `In round ${offer.round}, as recorded`),
    points.map((opened) => el("option", { value: opened }, name(opened))));
}

/**
 * @param {Table} table
 * @param {API.DealTrackerView} view
 * @param {API.DealTrackerOffer} offer
 */
function correct(table, view, offer) {
  const [field, made] = [offerField("corrected"), whenField(view, offer)];
  field.value = roundMoney(offer.cents);
  const change = () => {
    const cents = offerIn(field, view);
    if (!cents) return;
    box.close();
    const opened = Number(made.value) || undefined;
    if (cents !== offer.cents || opened) table.play({ type: "change_offer", offer: offer.number, cents, opened });
  };
  const remove = () => {
    box.close();
    table.play({ type: "remove_offer", offer: offer.number });
  };
  const box = dialog(`Round ${offer.round}'s offer`, el("form", { class: "stack", onsubmit: handleSubmit(change) },
    labelled(`What the banker offered, in ${view.currency}`, field), labelled("When it was made", made),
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
  const amount = (/** @type {API.DealTrackerOffer} */ offer) => {
    const figure = cash(view, offer.cents);
    const label = `Change or remove the offer of ${figure}`;
    return table ? el("button", { class: "quiet", "data-key": `offer-${offer.number}`, "aria-label": label, onclick: () => correct(table, view, offer) }, figure) : figure;
  };
  return [chart(view), dataTable([
    ["Round", (offer) => offer.round],
    ["Offer", amount, "number"],
    ["Predicted", (offer) => roughCash(view, offer.prediction), "number"],
    ["Mean", (offer) => roughCash(view, offer.mean), "number wide-only"],
    ["Of mean", (offer) => `${offer.percent_of_mean}%`, "number"],
  ], view.offers), table && el("p", { class: "muted tip" }, "Mistyped? Choose an offer to change, move or remove it.")];
}
