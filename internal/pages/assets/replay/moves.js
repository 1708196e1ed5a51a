// The list of moves, in which to spot the one in question.

import { el, fill } from "../dom.js";
import { count } from "../format.js";
import { gain, headline } from "./account.js";

/** @import { BoardModule } from "../board.js" */
/** @import { Mark } from "../replay.js" */
/** @import { Still } from "./reel.js" */

/** How many moves are listed at once. It divides a page of frames, so that they are all at hand. */
const stretch = 200;

/**
 * @param {BoardModule} module
 * @param {(version: number) => void} seek
 */
export function moveList(module, seek) {
  const list = el("ol", { class: "replay-moves", "aria-label": "Moves" });
  let listed = { span: "", marks: /** @type {Mark[]} */ ([]) };

  /**
   * @param {Still} frame
   * @param {Mark[]} marks
   */
  const row = (frame, marks) => el("li", {}, el("button", { "data-version": frame.version, tabindex: -1, onclick: () => seek(frame.version) },
    el("span", { class: "muted" }, count(frame.version)),
    el("span", { class: "replay-said" }, headline(frame, module)),
    marks.filter((mark) => mark.version === frame.version).map(({ tone, text }) => el("span", { class: `replay-dot ${tone}`, role: "img", "aria-label": text })),
    gain(frame.change)));

  /**
   * @param {string} label
   * @param {number} version
   */
  const beyond = (label, version) => el("li", {}, el("button", { class: "replay-beyond", onclick: () => seek(version) }, label));

  return {
    element: list,

    /**
     * @param {Still[]} frames
     * @param {{version: number, last: number}} place
     * @param {Mark[]} marks
     */
    show(frames, { version, last }, marks) {
      const focused = list.contains(document.activeElement);
      const start = version - 1 - ((version - 1) % stretch);
      const near = frames.slice(start, start + stretch).filter(Boolean);
      const more = last > start + stretch;
      const span = [start, near.length, more].join();
      if (span !== listed.span || marks !== listed.marks) {
        listed = { span, marks };
        fill(list, start > 0 && beyond("Earlier moves", start), near.map((frame) => row(frame, marks)), more && beyond("Later moves", start + stretch + 1));
      }
      // The list is one stop for the Tab key: the move that is shown.
      for (const button of list.querySelectorAll("button")) {
        const current = button.dataset.version === String(version);
        button.ariaCurrent = current ? "step" : null;
        button.tabIndex = current ? 0 : -1;
        if (!current) continue;
        // scrollIntoView would scroll the page as well, away from the board.
        list.scrollTop = Math.min(Math.max(list.scrollTop, button.offsetTop + 2 * button.offsetHeight - list.clientHeight), button.offsetTop - button.offsetHeight);
        if (focused) button.focus({ preventScroll: true });
      }
    },
  };
}
