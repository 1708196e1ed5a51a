// Adding a file of results to the history: its fields, any question about it, then a preview, and only then the import.

import { Problem, queryOf, send } from "/assets/api.js";
import { dialog, el, handleSubmit, labelled } from "/assets/dom.js";
import { day, several } from "/assets/format.js";
import { confirmAct } from "../act.js";
import { selectField } from "../fields.js";
import { sheetPicker } from "../sheet-picker.js";
import { labels } from "./fields.js";
import { importPreview } from "./imported.js";

/**
 * @param {API.Lottery[]} lotteries The real ones.
 * @param {(report: API.Imported, lottery: API.Lottery) => unknown} after
 */
export function askToImport(lotteries, after) {
  const picker = el("input", { type: "file", name: "file", required: true });
  const lottery = selectField("lottery", [["", "As the file says"], ...lotteries.map(({ name, title }) => [name, title])]);
  const dates = selectField("dates", [["", "As the file shows"], ["month-first", "Month first: 01/02 is 2 January"], ["day-first", "Day first: 01/02 is 1 February"]]);
  const columns = sheetPicker({
    roles: [["date", "Date"], ["white", "Main ball"], ["special", "Special ball"]],
    answer: (having) => ({
      columns: ["date", "white", "special"].flatMap((role) => (having(role).length > 0 ? `${role}=${having(role)}` : role === "special" ? "special=none" : [])).join("; "),
    }),
    extras: ({ games }) => (games ? [["game", "Game", [...games, "all"].map((game) => [game, game === "all" ? "All are one game" : game])]] : []),
    answered(chosen) {
      answers = chosen;
      read(false);
    },
  });
  const [trouble, waiting] = [el("p", { class: "bad draws-refusal", role: "alert" }), el("p", { class: "muted", role: "status" })];
  const form = el("form", { class: "stack act", onsubmit: handleSubmit(() => waiting.textContent || read(true)) },
    el("p", {}, "You will see what the file would add before anything is logged."),
    labelled("Text, CSV, xlsx or JSON, up to 50 MB", picker), el("div", { class: "sheet-choices" }, labelled(labels.lottery, lottery), labelled(labels.dates, dates)),
    trouble, columns.node, waiting, el("button", { class: "primary", "data-key": "preview" }, "Preview"));
  const box = dialog("Upload results", form);
  picker.focus();
  /** @type {API.Proposal | undefined} Set once the file has been read. */
  let answers;
  let latest = 0;

  picker.addEventListener("change", () => {
    // The fields may hold what was proposed for the last file.
    if (answers) lottery.value = dates.value = "";
    answers = undefined;
    columns.reset();
    withdraw();
  });
  for (const field of [lottery, dates]) field.addEventListener("change", () => {
    withdraw();
    if (!answers) return;
    // Another lottery has other balls.
    if (field === lottery) {
      columns.reset();
      delete answers.columns;
    }
    read(false);
  });

  /** Discards any preview that is still loading, since the form has changed. */
  function withdraw() {
    latest++;
    waiting.textContent = "";
    form.ariaBusy = "false";
  }

  /** @param {File} file */
  function pathFor({ name }) {
    const { sheet, skip, game, columns } = answers ?? {};
    return `/admin/imports?${queryOf({ source: name, lottery: lottery.value, dates: dates.value, sheet, skip, game, columns })}`;
  }

  /** @param {API.Imported} report */
  const totals = ({ rows, from = "", to = "", added }) => `Read this way: ${several(rows, "draw")}, from ${day(from)} to ${day(to)}; ${added} new.`;

  /** @param {boolean} toImport Whether a file that can be read goes on to its preview. */
  async function read(toImport) {
    const turn = ++latest, [file] = /** @type {FileList} */ (picker.files);
    waiting.textContent = "Reading the file…";
    trouble.textContent = "";
    form.ariaBusy = "true";
    /** @type {Blob | undefined} */
    let body;
    const preview = () => /** @type {Promise<API.Imported>} */ (send("POST", `${pathFor(file)}&preview=true`, body));
    try {
      // The import sends this same copy, whatever becomes of the file on disk.
      body = new Blob([await file.arrayBuffer().catch(() => {
        throw new Problem(0, { detail: "The file could not be read. Choose it again." });
      })]);
      const report = await preview();
      if (turn !== latest || !box.open) return;
      answers ??= {};
      if (report.table) columns.show(report.table, totals(report));
      if (toImport) offer(report, pathFor(file), body);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const question = /** @type {API.Excerpt | undefined} */ (error.question);
      if (turn !== latest) return;
      trouble.textContent = question ? `Nothing is imported yet: ${question.cause}. Check the choices here, then preview it.` : error.message;
      if (!question) return;
      answers = question.proposal;
      [lottery.value, dates.value] = [answers.lottery ?? "", answers.dates ?? ""];
      columns.show(question);
      // What is proposed may raise a further question, which is asked in its turn.
      const proposed = await preview().catch(() => undefined);
      if (proposed && turn === latest) columns.show(question, totals(proposed));
    } finally {
      if (turn === latest) withdraw();
    }
  }

  /**
   * The preview covers the fields, so none can change under it. Its reason starts empty, so a second click imports nothing.
   * @param {API.Imported} report
   * @param {string} path
   * @param {Blob} body
   */
  function offer(report, path, body) {
    const itsLottery = /** @type {API.Lottery} */ (lotteries.find(({ name }) => name === report.lottery));
    /** @type {HTMLElement} */
    const preview = el("div", { class: "stack draws-preview", tabindex: -1 }, importPreview(report, itsLottery),
      el("button", { type: "button", "data-key": "change", onclick: () => preview.closest("dialog")?.close() }, "Change the file, or how it is read"));
    if (report.added === 0) {
      dialog("Nothing to import", preview);
    } else {
      confirmAct({
        title: `Import ${several(report.added, "draw")}`, readers: "staff", field: preview, done: () => "The file is imported.",
        effect: "Nothing is logged yet. Once imported, these draws stay in the log for good, under the file's name.",
        act: (reason) => ({ what: `The import of ${report.source}`, path: `${path}&${new URLSearchParams({ reason })}`, body, unkeyed: true }),
        after(/** @type {API.Imported} */ imported) {
          box.close();
          return after(imported, itsLottery);
        },
      });
    }
    preview.focus({ preventScroll: true });
    preview.closest("dialog")?.scrollTo(0, 0);
  }
}
