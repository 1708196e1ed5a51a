// Building pages. Text always goes in as text nodes, so nothing that a user wrote can become markup.

import { assetURL } from "./modules.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/**
 * @template Row
 * @typedef {[heading: string, cell: (row: Row) => Child, className?: string][]} Columns
 */
/**
 * Attributes by name. `false` leaves one out (but for aria-), `onclick` and the like take a function,
 * and `style` takes properties by their CSS names.
 * @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string | number> | ((event: never) => unknown)>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value && typeof value === "object") {
      // The security policy forbids a style attribute, and allows this.
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (value != null && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(3)).filter((leaf) => leaf != null && leaf !== false);
  element.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Finds an element that the page's template has.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Redraws part of a page and keeps the keyboard's place in it: on the control with the same
 * `data-key`, or else on the first one.
 * @param {HTMLElement} part
 * @param {Child[]} children
 */
export function refill(part, ...children) {
  const focused = part.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
  fill(part, ...children);
  if (!focused) return;
  const controls = [.../** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("button:enabled:not([hidden]), a[href], input:enabled, select"))];
  // With no control to take it, the part holds the focus until its next redraw.
  part.tabIndex = -1;
  part.style.outline = "none";
  (controls.find((control) => control.dataset.key && control.dataset.key === focused.dataset.key) ?? controls[0] ?? part).focus({ preventScroll: true });
}

/**
 * Sets the text of a live region only if it differs, since a screen reader reads the region out whenever it is set.
 * @param {HTMLElement} region
 * @param {string} text
 */
export function setLiveText(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

/**
 * Marks an element as busy while a task runs. If it is busy already, the task is not run.
 * @param {HTMLElement} element
 * @param {() => Promise<unknown>} task
 */
export async function whileBusy(element, task) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  await task().finally(() => (element.ariaBusy = "false"));
}

/**
 * Makes a form's `onsubmit`, which runs an action in place of sending the form.
 * @param {() => unknown} action
 */
export const handleSubmit = (action) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  return action();
};

/**
 * Wraps a task so that each call waits for the one before it, even if that one fails.
 * @param {() => Promise<unknown>} task
 */
export function oneAtATime(task) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return () => (last = last.then(task, task));
}

/**
 * Someone's own words in quotation marks. They are isolated, since they may run from right to left.
 * @param {string | undefined} text
 */
export const quoted = (text) => el("span", {}, "“", el("bdi", {}, text), "”");

/**
 * A table whose heading names each column. A column's class goes on all its cells.
 * @template Row
 * @param {Columns<Row>} columns
 * @param {Row[]} rows
 */
export const dataTable = (columns, rows) =>
  el("div", { class: "scroll" }, el("table", {},
    el("thead", {}, el("tr", {}, columns.map(([heading, , className]) => el("th", { scope: "col", class: className }, heading)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, columns.map(([, cell, className]) => el("td", { class: className }, cell(row))))))));

/**
 * A list of terms, each beside what is said of it.
 * @param {Child[][]} rows Each is a term and its value. One without a value is left out.
 */
export const termList = (rows) =>
  el("dl", { class: "facts" }, rows.filter(([, value]) => value || value === 0).map(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]));

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/** @type {Record<string, Promise<unknown>>} */
const styleSheets = {};

/**
 * Adds a style sheet to the page once, and resolves when it has loaded or failed to.
 * @param {string} path
 */
export const loadStyles = (path) => (styleSheets[path] ??= new Promise((done) => {
  document.head.append(el("link", { rel: "stylesheet", href: assetURL(path), onload: done, onerror: done }));
}));

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const box = el("dialog", { "aria-label": title, onclose: () => box.remove() },
    el("div", { class: "row" }, el("h2", {}, title), el("button", { class: "quiet", onclick: () => box.close() }, "Close")),
    ...content);
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Shows a sentence at the foot of the page.
 * @param {string} text
 * @param {number} ms How long for. With 0, it stays until the caller removes it.
 */
export function notice(text, ms = 4000) {
  const line = el("p", {}, text);
  fill(byId("notices"), line);
  if (ms) setTimeout(() => line.remove(), ms);
  return line;
}

/**
 * Reports whether the text is on the clipboard. There is none over plain HTTP.
 * @param {string} text
 */
export const copyText = async (text) => Boolean(await navigator.clipboard?.writeText(text).then(() => true, () => false));

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** Two taps closer together than this are one double tap. */
export const doubleTapMs = 400;

let hurried = false;

/**
 * Cuts animations short, while a shared table has to catch up.
 * @param {boolean} on
 */
export function hurry(on) {
  hurried = on;
}

/** Whether animations are on. */
export const motion = () => !hurried && !matchMedia("(prefers-reduced-motion: reduce)").matches && !document.hidden;

/**
 * A pause in an animation. It takes no time when animations are off.
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const beat = (ms) => (motion() ? sleep(ms) : Promise.resolve());

export const glide = { duration: 300, easing: "cubic-bezier(.2, .7, .3, 1)" };

/**
 * Slides and scales an element, which is in its new place already, in from another place.
 * @param {Element} element
 * @param {DOMRect} from
 * @param {KeyframeAnimationOptions} [timing]
 */
export function glideFrom(element, from, timing = glide) {
  const to = element.getBoundingClientRect();
  if (!to.width) return;
  const shift = `${from.x - to.x + (from.width - to.width) / 2}px ${from.y - to.y + (from.height - to.height) / 2}px`;
  element.animate({ translate: [shift, "0 0"], scale: [from.width / to.width || 1, 1] }, timing);
}

/** @param {string} title The page's own, which the house's name follows. */
export function setTitle(title) {
  document.title = `${title} · ${document.body.dataset.house}`;
}
