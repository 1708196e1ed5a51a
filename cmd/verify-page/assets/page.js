// Hands the chosen files to a worker, and shows the report that comes back. Any change to the files
// starts the audit again, so a verdict is never shown beside inputs that it was not reached from.

/** @typedef {{ read: number } | { report: string, json: string } | { refusal: string }} WorkerMessage */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const part = (/** @type {string} */ id) => find(id, HTMLElement);
const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
const chosen = (/** @type {string} */ id) => [...(input(id).files ?? [])];
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

const bar = find("progress", HTMLProgressElement);
const given = find("given", HTMLFormElement);
const workerURL = URL.createObjectURL(new Blob([part("worker").textContent ?? ""], { type: "text/javascript" }));

/** @type {File | undefined} */
let log;
/** @type {Worker | undefined} */
let worker;

/**
 * Ends any audit, takes down its result, and shows only some parts.
 * @param {string} status
 * @param {string[]} shown
 */
function enter(status, ...shown) {
  worker?.terminate();
  worker = undefined;
  part("status").textContent = status;
  part("result").replaceChildren();
  for (const id of ["working", "again", "saving", "refusal"]) part(id).hidden = !shown.includes(id);
}

/** @param {string} reason */
function refuse(reason) {
  enter("", "refusal");
  part("reason").textContent = reason;
}

function start() {
  const file = log;
  if (!file) return;
  enter(`Checking ${file.name}…`, "working");
  bar.removeAttribute("value");
  part("read").textContent = "";
  const started = new Worker(workerURL);
  worker = started;
  started.addEventListener("message", (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
    if (worker !== started) return;
    if ("read" in data) showProgress(data.read, file.size);
    else if ("refusal" in data) refuse(data.refusal);
    else showReport(file.name, data.report, data.json);
  });
  started.addEventListener("error", () => {
    if (worker === started) refuse("The verifier could not run in this browser. Use a newer one, or the program baize-verify.");
  });
  const typed = input("key-text").value;
  started.postMessage({
    engine: part("engine").textContent,
    log: file,
    key: typed ? new File([typed], "The key that you typed") : chosen("key-file")[0],
    policy: chosen("policy")[0],
    kept: chosen("kept"),
  });
}

/**
 * @param {number} read
 * @param {number} size
 */
function showProgress(read, size) {
  bar.value = read / Math.max(size, 1);
  part("read").textContent = `${megabytes(read)} of ${megabytes(size)} MB`;
}

/**
 * @param {string} name
 * @param {string} report A whole page, in which Go has escaped all that came from the files.
 * @param {string} json
 */
function showReport(name, report, json) {
  const page = new DOMParser().parseFromString(report, "text/html");
  enter(`${name}: ${page.querySelector(".verdict h2")?.textContent}.`, "saving");
  part("result").append(...page.querySelectorAll("article"));
  const stem = name.replace(/\.[^.]*$/, "");
  offer("save-report", `${stem}-report.html`, new Blob([report], { type: "text/html" }));
  offer("save-json", `${stem}-verdict.json`, new Blob([json], { type: "application/json" }));
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Blob} content
 */
function offer(id, name, content) {
  const link = find(id, HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(content);
  link.download = name;
}

/** @param {File[]} files */
function take(files) {
  if (files.length === 0) return;
  if (files.length > 1) {
    log = undefined;
    refuse("Drop one proof or export at a time. A key, a policy and saved Games go under “Prove more”.");
    return;
  }
  log = files[0];
  start();
  part("status").scrollIntoView({ block: "nearest" });
}

part("choose").addEventListener("click", () => input("log").click());
input("log").addEventListener("change", () => {
  const files = chosen("log");
  input("log").value = ""; // so that the same file can be chosen again once it has changed
  take(files);
});

input("key-text").addEventListener("input", () => {
  input("key-file").value = "";
  start();
});
input("key-file").addEventListener("change", () => {
  input("key-text").value = "";
  start();
});
for (const id of ["policy", "kept"]) input(id).addEventListener("change", start);
given.addEventListener("submit", (event) => event.preventDefault());
part("clear").addEventListener("click", () => {
  given.reset();
  start();
});

part("cancel").addEventListener("click", () => {
  enter(`Cancelled: ${log?.name} was not verified.`, "again");
  part("again").focus();
});
part("again").addEventListener("click", () => {
  start();
  part("cancel").focus();
});

/** A file input takes its own drops. Anywhere else, a file is the one to check. */
const isForPage = (/** @type {DragEvent} */ event) =>
  Boolean(event.dataTransfer?.types.includes("Files")) && !(event.target instanceof HTMLInputElement && event.target.type === "file");

addEventListener("dragover", (event) => {
  document.body.classList.toggle("dragging", isForPage(event));
  if (isForPage(event)) event.preventDefault();
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (!isForPage(event)) return;
  event.preventDefault();
  take([...(event.dataTransfer?.files ?? [])]);
});
