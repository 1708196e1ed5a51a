// Adding a file of results to the history: its fields, then a preview, and only then the import.

import { Problem, send } from "../../api.js";
import { dialog, el, labelled } from "../../dom.js";
import { several } from "../../format.js";
import { confirmAct } from "../act.js";
import { labels, nameFields } from "./fields.js";
import { importPreview } from "./imported.js";

/** @import { Lottery } from "/assets/games/lotto/lotteries.js" */
/** @import { Imported } from "./imported.js" */

/**
 * @param {Lottery[]} lotteries The real ones.
 * @param {(report: Imported, lottery: Lottery) => unknown} after
 */
export function askToImport(lotteries, after) {
  const picker = el("input", { type: "file", name: "file", required: true });
  const lottery = el("select", { name: "lottery" },
    el("option", { value: "" }, "As the file says"), lotteries.map(({ name, title }) => el("option", { value: name }, title)));
  const dates = el("select", { name: "dates" }, el("option", { value: "" }, "As the file shows"),
    el("option", { value: "month-first" }, "Month first: 01/02 is 2 January"), el("option", { value: "day-first" }, "Day first: 01/02 is 1 February"));
  const columns = el("input", { name: "columns", placeholder: "date=2; white=3-8; special=9", autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const [trouble, waiting] = [el("p", { class: "bad draws-refusal", role: "alert" }), el("p", { class: "muted", role: "status" })];
  const form = el("form", { class: "stack act", onsubmit: submit, oninput: withdraw },
    el("p", {}, "You will see what the file would add before anything is logged."),
    labelled("Text, CSV, xlsx or JSON, up to 50 MB", picker), labelled(labels.lottery, lottery), labelled(labels.dates, dates),
    labelled(`${labels.columns}, by number or heading, if they are not found`, columns),
    trouble, waiting, el("button", { class: "primary", "data-key": "preview" }, "Preview"));
  const box = dialog("Upload results", form);
  picker.focus();
  let latest = 0;

  /** A preview that is on its way is of what the form no longer says. */
  function withdraw() {
    latest++;
    waiting.textContent = "";
    form.ariaBusy = "false";
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (waiting.textContent) return;
    const turn = latest, [file] = /** @type {FileList} */ (picker.files);
    const query = Object.entries({ source: file.name, lottery: lottery.value, dates: dates.value, columns: columns.value.trim() }).filter(([, value]) => value);
    const path = `/admin/imports?${new URLSearchParams(query)}`;
    waiting.textContent = "Reading the file…";
    trouble.textContent = "";
    form.ariaBusy = "true";
    try {
      // The import sends this same copy, whatever becomes of the file on disk.
      const body = new Blob([await file.arrayBuffer().catch(() => {
        throw new Problem(0, { detail: "The file could not be read. Choose it again." });
      })]);
      const report = /** @type {Imported} */ (await send("POST", `${path}&preview=true`, body));
      if (turn === latest && box.open) offer(report, path, body);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === latest) trouble.textContent = nameFields(error.message);
    } finally {
      if (turn === latest) withdraw();
    }
  }

  /**
   * The preview covers the fields, so none can change under it. Its reason starts empty, so a second click imports nothing.
   * @param {Imported} report
   * @param {string} path
   * @param {Blob} body
   */
  function offer(report, path, body) {
    const read = /** @type {Lottery} */ (lotteries.find(({ name }) => name === report.lottery));
    /** @type {HTMLElement} */
    const preview = el("div", { class: "stack draws-preview", tabindex: -1 }, importPreview(report, read),
      el("button", { type: "button", "data-key": "change", onclick: () => preview.closest("dialog")?.close() }, "Change the file or the fields"));
    if (report.added === 0) {
      dialog("Nothing to import", preview);
    } else {
      confirmAct({
        title: `Import ${several(report.added, "draw")}`, readers: "staff", field: preview, reword: nameFields, done: () => "The file is imported.",
        effect: "Nothing is logged yet. Once imported, these draws stay in the log for good, under the file's name.",
        act: (reason) => ({ what: `The import of ${report.source}`, path: `${path}&${new URLSearchParams({ reason })}`, body, unkeyed: true }),
        after(/** @type {Imported} */ imported) {
          box.close();
          return after(imported, read);
        },
      });
    }
    preview.focus({ preventScroll: true });
    preview.closest("dialog")?.scrollTo(0, 0);
  }
}
