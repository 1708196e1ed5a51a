// The first rows of a file, under a picker for each column.

import { el, fill, labelled, refill } from "/assets/dom.js";
import { selectField } from "./fields.js";

/**
 * @typedef {[value: string, words: string][]} Choices
 * @typedef {[name: keyof API.Proposal, label: string, choices: Choices]} Extra A choice that is not about one column.
 */

/**
 * Puts a line into a text such as "1,4-6", or takes it out.
 * @param {string} lines
 * @param {number} line
 * @param {boolean} present
 */
function withLine(lines, line, present) {
  const runs = lines.split(",").filter(Boolean).flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return [[first, Math.min(last, line - 1)], [Math.max(first, line + 1), last]].filter(([from, to]) => from <= to);
  });
  return [...runs, ...(present ? [[line, line]] : [])].map(([from, to]) => (from === to ? from : `${from}-${to}`)).join();
}

/**
 * @param {string} key
 * @param {Choices} choices
 * @param {string | undefined} chosen
 * @param {(value: string) => void} changed
 */
function pick(key, choices, chosen, changed) {
  const select = selectField(key, choices, chosen);
  select.dataset.key = key;
  select.addEventListener("change", () => changed(select.value));
  return select;
}

/**
 * @param {object} kind
 * @param {Choices} kind.roles What a column can be taken for.
 * @param {string[]} [kind.onlyOne] Roles that one column at most can have among them.
 * @param {(having: (role: string) => number[], answers: API.Proposal) => API.Proposal} kind.answer Gives the answers for the columns, numbered from 1, that have each role.
 * @param {(excerpt: API.Excerpt) => Extra[]} kind.extras
 * @param {(answers: API.Proposal) => void} kind.answered Called at each change, with all that is then shown as chosen.
 */
export function sheetPicker({ roles: choices, onlyOne = [], answer, extras, answered }) {
  const node = el("div", { class: "stack sheet-picker" });
  /** @type {string[] | undefined} The server drops a choice of columns that is half made, so it is kept here. */
  let edited;

  /**
   * @param {API.Excerpt} excerpt
   * @param {Node | string} [outcome] What the choices come to.
   */
  function show(excerpt, outcome) {
    const { proposal, headings, rows, sheets = [] } = excerpt, roles = edited ?? excerpt.roles;

    const setRole = (/** @type {number} */ column, /** @type {string} */ role) => {
      const chosen = edited = roles.map((other, i) => (i === column ? role : onlyOne.includes(role) && onlyOne.includes(other) ? "" : other));
      answered({ ...proposal, ...answer((wanted) => chosen.flatMap((each, i) => (each === wanted ? [i + 1] : [])), proposal) });
    };
    const setRow = (/** @type {number} */ line, /** @type {boolean} */ used) =>
      answered({ ...proposal, sheet: excerpt.sheet, skip: withLine(proposal.skip ?? "", line, !used), keep: withLine(proposal.keep ?? "", line, used) });
    // Another sheet has other columns and other lines.
    const setSheet = (/** @type {string} */ sheet) => {
      edited = undefined;
      answered({ sheet });
    };

    const sheetChoices = /** @type {Choices} */ (sheets.map((name) => [name, name]));
    const heads = headings.map((heading, column) => el("th", { scope: "col" },
      labelled(heading || `Column ${column + 1}`, pick(`column-${column + 1}`, [["", "Not used"], ...choices], roles[column], (role) => setRole(column, role)))));
    const body = rows.map(({ line, cells, left_out: leftOut, doubt }) => {
      const box = el("input", { type: "checkbox", checked: !leftOut, "data-key": `line-${line}`, "aria-label": `Use line ${line}` });
      box.addEventListener("change", () => setRow(line, box.checked));
      return el("tr", { class: `${leftOut ? "left-out" : ""} ${doubt ? "in-doubt" : ""}`, title: doubt },
        el("td", {}, el("label", { class: "choice" }, box, line)),
        headings.map((_, column) => el("td", { class: roles[column] ? "" : "muted" }, el("bdi", {}, cells[column] ?? ""))));
    });
    refill(node,
      el("div", { class: "sheet-choices" },
        sheets.length > 1 && labelled("Sheet", pick("sheet", sheetChoices, excerpt.sheet, setSheet)),
        extras(excerpt).map(([name, label, among]) => labelled(label, pick(name, among, proposal[name], (value) => answered({ ...proposal, [name]: value }))))),
      el("div", { class: "scroll" }, el("table", {}, el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Use line"), heads)), el("tbody", {}, body))),
      el("div", { class: "row sheet-outcome", role: "status" }, outcome));
  }

  return {
    node,
    show,
    /** Forgets the choices, which could misread another file. */
    reset() {
      edited = undefined;
      fill(node);
    },
  };
}
