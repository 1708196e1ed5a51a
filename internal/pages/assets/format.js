// Amounts, times and names as people read them.

const twoDecimals = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** @param {number} cents */
export const money = (cents) => twoDecimals.format(cents / 100).replace("-", "−");

/**
 * Like money, without ".00".
 * @param {number} cents
 */
export const roundMoney = (cents) => money(cents).replace(/\.00$/, "");

/** @param {number} cents */
export const signedMoney = (cents) => (cents > 0 ? "+" : "") + money(cents);

/** @param {number} n */
export const count = (n) => n.toLocaleString("en-US");

/** @param {string} time In RFC 3339. */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Makes "no_deal" into "No deal".
 * @param {string} name
 */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
