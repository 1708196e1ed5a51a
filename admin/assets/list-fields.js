// A list of people, pasted or in a file. It is previewed at each change, and only what was previewed can be sent.

import { Problem, randomHex, send } from "/assets/api.js";
import { el, fill, labelled } from "/assets/dom.js";
import { selectField } from "./fields.js";

/** @import { Child } from "/assets/dom.js" */
/** @import { sheetPicker } from "./sheet-picker.js" */

/** @typedef {Pick<API.EntrantPreview, "entrants" | "entrants_file" | "encoding"> & {columns: API.Proposal}} ListFields */
/**
 * @template Preview
 * @typedef {{id: string, fields: ListFields, preview: Preview}} Previewed
 */

/** In base64, this is within the server's limit on a body. */
const mostMB = 23;
const typingPauseMs = 400;

/** @type {[string, string][]} */
const encodings = [
  ["utf-8", "Unicode"], ["windows-1252", "Western European"], ["macintosh", "Western European, old Mac"], ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"], ["windows-1251", "Cyrillic"], ["windows-1253", "Greek"], ["windows-1254", "Turkish"], ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"], ["windows-874", "Thai"], ["windows-1258", "Vietnamese"], ["shift_jis", "Japanese"], ["gb18030", "Simplified Chinese"],
  ["big5", "Traditional Chinese"], ["euc-kr", "Korean"],
];

/** @param {Blob} list */
function checkSize({ size }) {
  if (size > mostMB * 1e6) throw new Problem(413, { detail: `This list has ${Math.ceil(size / 1e6)} MB, and may have ${mostMB}. Keep only the columns that are needed.` });
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const inBase64 = (file) => new Promise((done, fail) => {
  const reader = new FileReader();
  reader.onload = () => done(String(reader.result).replace(/^data:(.*,)?/, ""));
  reader.onerror = () => fail(new Problem(0, { detail: "The file has changed or gone. Choose it again." }));
  reader.readAsDataURL(file);
});

/**
 * @template {API.Preview} Preview
 * @param {object} list
 * @param {string} list.path Of the route that previews it.
 * @param {string} list.source What the choice between pasting and a file is called.
 * @param {string} list.most Its limit, such as "5,000 members".
 * @param {string} list.note
 * @param {{choice: string, note: string, missing: string}} [list.without] The words for having no list, where that is allowed.
 * @param {(answered: (answers: API.Proposal) => void) => ReturnType<typeof sheetPicker>} list.picker
 * @param {(preview: Preview) => string} list.totals
 * @param {(preview: Preview) => Child} list.show
 */
export function listFields({ path, source: sourceLabel, most, note: listNote, without, picker: columnPicker, totals, show }) {
  /**
   * A Blob is given time to cross a slow link.
   * @param {ListFields} fields
   * @returns {Promise<Preview>}
   */
  const getPreview = (fields) => send("POST", path, new Blob([JSON.stringify(fields)]));
  const source = selectField("source", [["pasted", "A list that I paste"], ["file", "A list in a file"], ...(without ? [["players", without.choice]] : [])]);
  const pasted = el("textarea", { name: "entrants", rows: 6, wrap: "off", spellcheck: "false", autocomplete: "off" });
  const picker = el("input", { type: "file", name: "file" });
  const encoding = selectField("encoding", encodings.map(([name, script]) => [name, `${script} (${name})`]));
  /** @type {API.Proposal} */
  let answers = {};
  const columns = columnPicker(answer);
  const pastedField = labelled("One name a line, or cells copied from a spreadsheet", pasted);
  const fileField = labelled(`Text, CSV or xlsx, up to ${most} and ${mostMB} MB`, picker);
  const encodingField = labelled("The file's encoding. Check the names below.", encoding);
  const note = el("p", { class: "muted" });
  const trouble = el("p", { class: "bad reason", role: "alert", tabindex: -1 });
  const shown = el("div", { class: "stack", id: "preview", role: "status" });
  /** @type {Promise<Previewed<Preview> | null> | undefined} */
  let current;
  let listVersion = 0, typing = 0;

  const isList = () => source.value !== "players";
  const isBlank = () => (source.value === "file" ? !picker.files?.length : !isList() || !/\S/.test(pasted.value));

  /** @returns {Promise<ListFields>} */
  async function given() {
    const file = source.value === "file" && picker.files?.[0];
    checkSize(file || new Blob([pasted.value]));
    if (!file) return { entrants: pasted.value, columns: answers };
    return { encoding: encoding.value, columns: answers, entrants_file: await inBase64(file) };
  }

  /** Gives null for a list that is refused, or that has changed meanwhile. */
  async function preview() {
    const versionRead = listVersion;
    /** @type {ListFields | undefined} */
    let fields;
    fill(shown, el("p", { class: "muted" }, "Reading the list…"));
    try {
      fields = await given();
      const read = await getPreview(fields);
      if (versionRead !== listVersion) return null;
      if (read.table) columns.show(read.table);
      fill(shown, show(read));
      return { id: randomHex(), fields, preview: read };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (versionRead !== listVersion) return null;
      if (error.code === "unknown_encoding") encodingField.hidden = source.value !== "file";
      trouble.textContent = error.message.replace("give no list", "choose that above");
      fill(shown);
      current = undefined;
      if (fields && error.question) await ask(/** @type {API.Excerpt} */ (error.question), fields, error.code === "ambiguous_entrants");
      return null;
    }
  }

  /**
   * Shows the rows with the proposal chosen, and what it comes to. Nothing can be sent until it is agreed to or changed.
   * @param {API.Excerpt} question
   * @param {ListFields} fields
   * @param {boolean} isSettled Whether the proposal answers the question. It does not when a row cannot be read.
   */
  async function ask(question, fields, isSettled) {
    const versionRead = listVersion;
    const proposed = isSettled && await getPreview({ ...fields, columns: question.proposal }).catch(() => undefined);
    if (versionRead !== listVersion) return;
    columns.show(question, isSettled ? el("div", { class: "stack" }, proposed && el("strong", {}, `Read this way: ${totals(proposed)}`),
      el("button", { type: "button", "data-key": "agree", onclick: () => answer(question.proposal) }, "Read it this way")) : "");
  }

  /** @param {API.Proposal} chosen */
  function answer(chosen) {
    answers = chosen;
    changed();
  }

  /** @param {number} [waitMs] */
  function changed(waitMs = 0) {
    listVersion++;
    current = undefined;
    clearTimeout(typing);
    trouble.textContent = "";
    fill(shown);
    pastedField.hidden = source.value !== "pasted";
    fileField.hidden = source.value !== "file";
    fill(note, isList() ? listNote : without?.note);
    if (!isBlank()) typing = setTimeout(() => (current ??= preview()), waitMs);
  }

  /** Forgets the choices of columns and encoding, which could misread a changed list, and previews the list again. */
  function startAfresh(waitMs = 0) {
    answers = {};
    columns.reset();
    encoding.value = "utf-8";
    encodingField.hidden = true;
    changed(waitMs);
  }

  source.addEventListener("change", () => startAfresh());
  // The answers refer to line numbers, so they are forgotten when the text changes.
  pasted.addEventListener("input", () => startAfresh(typingPauseMs));
  // A browser tells of no change when a mended file is chosen again, unless the field was emptied.
  picker.addEventListener("click", () => {
    picker.value = "";
    startAfresh();
  });
  picker.addEventListener("change", () => startAfresh());
  encoding.addEventListener("change", () => changed());
  startAfresh();

  return {
    nodes: [labelled(sourceLabel, source), pastedField, fileField, note, trouble, encodingField, columns.node, shown],
    isList,
    /** The list as it was previewed, or null if the organiser has yet to mend it. */
    async previewed() {
      trouble.textContent = isBlank() ? without?.missing ?? "Give a list." : "";
      const list = isBlank() ? null : await (current ??= preview());
      if (!list) trouble.focus();
      return list;
    },
  };
}
