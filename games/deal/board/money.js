// The show's money, and the two columns in which its amounts stand.

import { el, fill } from "/assets/dom.js";
import { money, roundMoney } from "/assets/format.js";

/** @typedef {API.DealView | API.DealTrackerView} Amounts */

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** @type {Record<string, string>} */
export const boardNames = { us: "US: 26 cases, up to $1,000,000", uk: "UK: 22 cases, up to £250,000" };

/**
 * @param {{currency: string}} view
 * @param {number} cents
 */
export const cash = ({ currency }, cents) => currency + roundMoney(cents);

/**
 * Like cash, without the cents of an amount of 100 or more.
 * @param {{currency: string}} view
 * @param {number} cents
 */
export const roughCash = (view, cents) => cash(view, cents < 100_00 ? cents : Math.round(cents / 100) * 100);

/**
 * Like cash, for small places: "$750K".
 * @param {{currency: string}} view
 * @param {number} cents
 */
export const shortCash = (view, cents) => (cents < 1000_00 ? cash(view, cents) : view.currency + compact.format(cents / 100));

/** @type {Record<string, string>} */
const currencies = { us: "$", uk: "£" };

/**
 * Winnings, in the money of the board that they were won on. Without a variant there is no sign, as either could be wrong.
 * @param {number} cents
 * @param {string} [variant] Such as "uk-show".
 */
export const score = (cents, variant = "") => (currencies[variant.split("-")[0]] ?? "") + money(cents);

/** The low amounts and the high ones. They stay in the page between moves, so that they dim smoothly and keep the focus. */
export class Columns {
  low = el("ul", { class: "amounts low", "aria-label": "Low amounts" });
  high = el("ul", { class: "amounts high", "aria-label": "High amounts" });
  /** @type {Map<number, HTMLElement>} */
  #plates = new Map();
  #board = "";

  /** @param {(cents: number, plate: HTMLElement) => void} [onToggle] Makes each amount a button. */
  constructor(onToggle) {
    this.onToggle = onToggle;
  }

  /**
   * @param {Amounts} view
   * @param {number[]} [togglable]
   */
  show(view, togglable = []) {
    if (view.board !== this.#board) this.#setOut(view);
    for (const [cents, plate] of this.#plates) {
      const gone = !view.remaining.includes(cents);
      plate.classList.toggle("gone", gone);
      if (this.onToggle) {
        plate.ariaPressed = String(gone);
        plate.ariaDisabled = String(!togglable.includes(cents));
      } else {
        fill(/** @type {Element} */ (plate.lastChild), gone && ", gone");
      }
    }
  }

  /** @param {Amounts} view */
  #setOut(view) {
    const { onToggle } = this;
    this.#board = view.board;
    this.#plates = new Map(view.amounts.map((cents) => {
      const attributes = { class: "amount", "data-cents": cents };
      const figure = [el("span", {}, view.currency), el("span", {}, roundMoney(cents))];
      /** @type {HTMLElement} */
      const plate = onToggle
        ? el("button", { ...attributes, "aria-label": `Mark off ${cash(view, cents)}`, onclick: () => onToggle(cents, plate) }, figure)
        : el("div", attributes, figure, el("span", { class: "unseen" }));
      return [cents, plate];
    }));
    const items = [...this.#plates.values()].map((plate) => el("li", {}, plate));
    fill(this.low, items.slice(0, items.length / 2));
    fill(this.high, items.slice(items.length / 2));
  }
}
