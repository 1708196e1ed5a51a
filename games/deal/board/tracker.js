// The board for following Deal or No Deal on television, and seeing how the real banker compares with the mean.

import { dataTable, doubleTapMs, el, fill, labelled, refill, termList } from "/assets/dom.js";
import { roundMoney } from "/assets/format.js";
import { chart } from "./chart.js";
import { boardNames, cash, Columns } from "./money.js";

export { money as score } from "/assets/format.js";

/** @import { Move } from "/assets/api.js" */
/** @import { BoardModule, Scene } from "/assets/board.js" */
/** @import { RealOffer } from "./chart.js" */
/** @import { Amounts } from "./money.js" */

/** @typedef {Amounts & {mean: number, round: number, to_open: number, prediction: number, offers: RealOffer[]}} View */
/** @typedef {{type: string, cents?: number}} Fact */

const mostInTopPrizes = 10;

/** @type {BoardModule["options"]} */
export const options = { board: { label: "Which show is on", choices: boardNames } };

/** @param {Move} move */
export function say({ type, cents }) {
  if (type === "leave") return "Stop tracking";
  return `${type === "toggle" ? "Toggle" : "Record an offer of"} ${roundMoney(Number(cents))}`;
}

export function rules() {
  const terms = [
    ["Amounts", "Mark each one off as its case is opened on the show. Choose it again to put it back."],
    ["Mean", "The average of the amounts left, which is what a fair banker would offer."],
    ["Prediction", "The mean, times the share of it that the real show usually offers in this round."],
    ["Offers", "Record each real offer to chart it against both."],
    ["How close", "On 579 offers from the US show, the mean was typically out by 52% of the offer, and the prediction by 15%."],
  ];
  return termList(terms);
}

/**
 * Reads an amount as people type it, such as "$12,500". Anything else is NaN.
 * @param {string} text
 */
function centsIn(text) {
  const figure = text.trim().replace(/^[$£]\s*/, "");
  return /^(\d+|\d{1,3}(,\d{3})+)(\.\d{1,2})?$/.test(figure) ? Math.round(Number(figure.replaceAll(",", "")) * 100) : NaN;
}

/** @param {Scene<View, Fact>} scene */
function progress({ view, over }) {
  if (over) return "Tracking has ended";
  if (view.remaining.length === 1) return "One amount is left";
  return `Round ${view.round}: ${view.to_open > 0 ? `${view.to_open} to open` : "the offer is due"}`;
}

/** @param {View} view */
function comparison(view) {
  if (view.offers.length === 0) return el("p", { class: "muted" }, "No offers yet. Each one recorded is charted here, against the mean and the prediction.");
  const whole = (/** @type {number} */ cents) => cash(view, cents < 100_00 ? cents : Math.round(cents / 100) * 100);
  return [chart(view), dataTable([
    ["Round", (offer) => offer.round],
    ["Offer", (offer) => cash(view, offer.cents), "number"],
    ["Predicted", (offer) => whole(offer.prediction), "number"],
    ["Mean", (offer) => whole(offer.mean), "number wide-only"],
    ["Of mean", (offer) => `${offer.percent_of_mean}%`, "number"],
  ], view.offers)];
}

/** @param {Scene<View, Fact>} scene */
function commentary(scene) {
  const { view, facts: [fact] } = scene;
  const did = { amount_marked_off: "marked off", amount_restored: "put back", offer_recorded: "recorded" }[fact?.type];
  const news = did ? `${cash(view, fact.cents ?? 0)} ${did}. ` : "";
  return `${news}${progress(scene)}. Mean ${cash(view, view.mean)}, prediction ${cash(view, view.prediction)}.`;
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  /** @type {Scene<View, Fact> | undefined} */
  let last;
  let tapped = { cents: 0, at: 0 };

  const columns = new Columns(table ? toggle : undefined);
  const figures = el("div", { class: "running" });
  const field = el("input", { name: "offer", inputmode: "decimal", autocomplete: "off", required: true, oninput: () => { field.setCustomValidity(""); } });
  const form = el("form", { onsubmit: record, hidden: true },
    labelled("The banker's real offer", field), el("button", { class: "primary", "data-key": "record" }, "Record"));
  const compared = el("div", { class: "compared" });
  const wayOn = el("div", { class: "row centred" });
  const spoken = el("p", { class: "unseen", role: "status" });
  fill(felt, el("div", { class: "deal-board deal-tracker" },
    figures, columns.low, columns.high, el("div", { class: "record" }, table && form, compared, table && wayOn), spoken));

  const togglable = () => (last?.moves ?? []).filter((move) => move.type === "toggle").map((move) => Number(move.cents));

  /**
   * A double tap would put the amount straight back. The table's own guard would also drop a quick tap on another.
   * @param {number} cents
   */
  function toggle(cents) {
    if (!togglable().includes(cents) || (cents === tapped.cents && performance.now() - tapped.at < doubleTapMs)) return;
    tapped = { cents, at: performance.now() };
    table?.play({ type: "toggle", cents });
  }

  /** @param {Event} event */
  function record(event) {
    event.preventDefault();
    if (!last) return;
    const cents = centsIn(field.value), most = mostInTopPrizes * Math.max(...last.view.amounts);
    field.setCustomValidity(cents >= 1 && cents <= most ? "" : `Enter an amount such as 12,500, up to ${cash(last.view, most)}.`);
    if (field.reportValidity()) table?.play({ type: "record_offer", cents }, { guard: true });
  }

  return {
    /** @param {Scene<View, Fact>} scene */
    draw(scene) {
      const { view } = scene;
      if (scene.id !== last?.id || scene.facts[0]?.type === "offer_recorded") form.reset();
      last = scene;
      columns.show(view, togglable());
      fill(figures, el("p", {}, progress(scene)), el("dl", {},
        el("div", { class: "mean" }, el("dt", {}, "Mean"), el("dd", {}, cash(view, view.mean))),
        el("div", { class: "predicted" }, el("dt", {}, "Predicted offer"), el("dd", {}, cash(view, view.prediction)))));
      form.hidden = !scene.moves.some((move) => move.type === "record_offer");
      field.placeholder = view.currency;
      fill(compared, comparison(view));
      if (table) {
        refill(wayOn, scene.over
          ? el("button", { class: "primary", "data-key": "again", onclick: table.again }, "Track another show")
          : el("button", { "data-key": "leave", onclick: () => table.play({ type: "leave" }, { guard: true }) }, "Stop tracking"));
      }
      fill(spoken, commentary(scene));
    },
  };
}
