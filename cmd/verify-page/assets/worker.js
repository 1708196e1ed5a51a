// Runs one audit, off the page's thread. Go's wasm_exec.js comes before this in the same script.

/**
 * What the page asks for. engine is the WebAssembly, as gzip in base64.
 * @typedef {{ engine: string, log: File, key?: File, policy?: File, kept: File[] }} AuditRequest
 */

/**
 * What the page is told: bytes read so far, a verdict, or why there is none.
 * @typedef {{ read: number } | { report: string, json: string } | { refusal: string }} WorkerMessage
 */

/**
 * A file as Go reads it. read gives no bytes at the end, and null if the file cannot be read.
 * @typedef {{ name: string, read: (most: number) => Uint8Array | null }} Source
 */

/**
 * What verify.Main finds in the global "job".
 * @typedef {object} Job
 * @property {Source} log
 * @property {Source} [key]
 * @property {Source} [policy]
 * @property {Source[]} kept
 * @property {(report: string, json: string) => void} finish
 * @property {(refusal: string) => void} refuse
 */

/**
 * @typedef {object} Scope
 * @property {new () => { importObject: WebAssembly.Imports, run: (instance: WebAssembly.Instance) => Promise<void> }} Go
 * @property {new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer }} FileReaderSync
 * @property {(news: WorkerMessage) => void} postMessage
 * @property {Job} job
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (globalThis));

const sliceBytes = 1 << 20;

/**
 * @param {File} file
 * @param {(read: number) => void} [progress]
 * @returns {Source}
 */
function source(file, progress) {
  let offset = 0;
  let slice = new Uint8Array();
  return {
    name: file.name,
    read(most) {
      if (slice.length === 0) {
        progress?.(offset);
        try {
          slice = new Uint8Array(new scope.FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + sliceBytes)));
        } catch {
          return null;
        }
        // A file that has gone may read as empty, which must not pass for a log that was cut short.
        if (slice.length === 0 && offset < file.size) return null;
        offset += slice.length;
      }
      const next = slice.subarray(0, most);
      slice = slice.subarray(next.length);
      return next;
    },
  };
}

/** @param {string} engine */
function unpack(engine) {
  const text = atob(engine);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {AuditRequest} order */
async function audit({ engine, log, key, policy, kept }) {
  let answered = false;
  /** @param {WorkerMessage} news */
  const answer = (news) => {
    answered = true;
    scope.postMessage(news);
  };
  scope.job = {
    log: source(log, (read) => scope.postMessage({ read })),
    key: key && source(key),
    policy: policy && source(policy),
    kept: kept.map((file) => source(file)),
    finish: (report, json) => answer({ report, json }),
    refuse: (refusal) => answer({ refusal }),
  };
  const go = new scope.Go();
  const { instance } = await WebAssembly.instantiate(await unpack(engine), go.importObject);
  await go.run(instance);
  if (!answered) throw new Error("it may have run out of memory");
}

addEventListener("message", (/** @type {MessageEvent<AuditRequest>} */ { data }) => {
  audit(data).catch((error) => scope.postMessage({ refusal: `The verifier stopped (${error.message}). Use a newer browser, or the program baize-verify.` }));
});
