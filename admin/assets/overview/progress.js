// The status line and the bar of a long job on the server, such as an audit or a rebuild.

import { get } from "/assets/api.js";
import { el, setLiveText, sleep } from "/assets/dom.js";

/**
 * @template {API.Rebuild} Job
 * @param {string} path Where the API tells how far the job is.
 * @param {string} label The bar's label.
 * @param {(job: Job) => string} describe
 * @param {(job: Job) => void} [onRead]
 */
export function jobProgress(path, label, describe, onRead) {
  const status = el("p", { class: "muted", role: "status" });
  const bar = el("progress", { "aria-label": label, hidden: true });
  /**
   * Shows the job until it ends, and reports whether it succeeded.
   * @param {Job} job
   */
  async function follow(job) {
    for (;; job = await get(path)) {
      setLiveText(status, describe(job));
      Object.assign(bar, { hidden: !job.running, max: job.total || 1, value: job.done });
      onRead?.(job);
      if (!job.running) return !job.error;
      await sleep(400);
    }
  }
  return { nodes: [status, bar], follow };
}
