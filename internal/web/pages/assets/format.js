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

const hasDecimalComma = (1.5).toLocaleString().includes(",");

/**
 * Reads an amount as people type it, such as "$12,500", or "2,50" where the keypad has a comma for a point. Anything else is NaN.
 * @param {string} text
 */
export function centsIn(text) {
  const typed = text.trim().replace(/^[$£]\s*/, "");
  const figure = hasDecimalComma ? typed.replace(/^(\d*),(\d{1,2})$/, "$1.$2") : typed;
  return /^(\d+|\d{1,3}(,\d{3})+|(?=\.))(\.\d{1,2})?$/.test(figure) ? Math.round(Number(figure.replaceAll(",", "")) * 100) : NaN;
}

/**
 * A round step for a chart's axis, such that four steps or fewer reach its highest value.
 * @param {number} most
 */
export function axisStep(most) {
  const power = 10 ** Math.max(Math.floor(Math.log10(most / 4)), 0);
  return power * ([1, 2, 5].find((times) => 4 * times * power >= most) ?? 10);
}

/**
 * The class for an amount of funds, which turn amber under 100 and red under 50.
 * @param {number} cents
 */
export const fundsTone = (cents) => (cents < 50_00 ? "bad" : cents < 100_00 ? "amber" : "");

/** @param {number} n */
export const count = (n) => n.toLocaleString("en-US");

/**
 * A number with its noun, as in "1 entry" and "1,200 entries".
 * @param {number} n
 * @param {string} noun
 * @param {string} [plural]
 */
export const several = (n, noun, plural = `${noun}s`) => `${count(n)} ${n === 1 ? noun : plural}`;

/** @param {number} n */
export const entryCount = (n) => several(n, "entry", "entries");

/**
 * A length of time as a clock shows it: "4:05", or "1:04:05".
 * @param {number} seconds
 */
export function clockTime(seconds) {
  const twoDigits = (/** @type {number} */ n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${twoDigits(seconds)}` : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}:${twoDigits(seconds)}`;
}

/** @param {string} time In RFC 3339. */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * The time by which a public draw is known: its close, unless it was voided before that.
 * @param {{closes_at?: string, voided_at?: string}} draw
 */
export const drawTime = ({ closes_at: closes = "", voided_at: voided }) => when(voided && Date.parse(voided) < Date.parse(closes) ? voided : closes);

/**
 * A day of the calendar, which is the same in every time zone.
 * @param {string} date
 */
export const day = (date) => new Date(date).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

/**
 * The date of an instant in a time zone, as the API writes dates. So does Swedish.
 * @param {string | number} time
 * @param {string} timeZone
 */
export const dateIn = (time, timeZone) => new Date(time).toLocaleDateString("sv", { timeZone });

/**
 * @param {string} date
 * @param {number} days
 */
export const daysAfter = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/**
 * Makes "no_deal" into "No deal".
 * @param {string} name
 */
export const words = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/**
 * A field's name, for a game that has no words of its own. Makes "stake_cents" into "Stake".
 * @param {string} name
 */
export const fieldName = (name) => words(name.replace(/_cents$/, ""));

/**
 * A field's value, for a game that has no words of its own. One named "cents", or ending in "_cents", is money.
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
export function fieldValue(name, value) {
  if (value === null) return "none";
  if (Array.isArray(value)) return value.map((item) => fieldValue(name, item)).join(value.some((item) => typeof item === "object") ? "; " : " ");
  if (typeof value === "object") return Object.entries(value).map(([field, part]) => `${field} ${fieldValue(field, part)}`).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" && /(^|_)cents$/.test(name) ? money(value) : String(value);
}

/** @param {number} bytes */
export function byteSize(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), 4);
  return `${(bytes / 1000 ** power).toFixed(power && 1)} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

const ordinals = new Intl.PluralRules("en-US", { type: "ordinal" });
/** @type {Record<string, string | undefined>} */
const suffixes = { one: "st", two: "nd", few: "rd" };

/**
 * Makes 2 into "2nd".
 * @param {number} n
 */
export const ordinal = (n) => `${count(n)}${suffixes[ordinals.select(n)] ?? "th"}`;
