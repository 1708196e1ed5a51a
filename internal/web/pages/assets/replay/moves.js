// The list of moves, in which to spot the one in question.

import { getEvents } from "../api.js";
import { el, fill } from "../dom.js";
import { count } from "../format.js";
import { gain, headline } from "./account.js";
import { viewpoint } from "./viewpoint.js";

/** @import { GameEvent } from "../api.js" */
/** @import { BoardModule } from "../board.js" */
/** @import { Mark } from "../replay.js" */
/** @typedef {Pick<GameEvent, "version" | "type" | "by" | "move" | "change">} Listed */

/** How many moves are listed at once. */
const movesListed = 200;

/**
 * @param {GameEvent} event
 * @returns {Listed}
 */
const toListed = ({ version, type, by, move, change }) => ({ version, type, by, move, change });

/**
 * Who made a move, at a table for several.
 * @param {Listed} frame
 */
function mover({ by, move }) {
  const sitter = move && viewpoint.players.find(({ player }) => player === by);
  if (!sitter) return null;
  const hasNamesake = viewpoint.players.some(({ player, name }) => name === sitter.name && player !== by);
  return el("span", { class: "muted" }, hasNamesake ? viewpoint.name(by) : el("bdi", {}, sitter.name), ": ");
}

/**
 * @param {string} id The game's id.
 * @param {BoardModule} module
 * @param {(version: number) => void} seek
 */
export function moveList(id, module, seek) {
  const list = el("ol", { class: "replay-moves", "aria-label": "Moves" });
  let listed = { span: "", marks: /** @type {Mark[]} */ ([]) };
  /** The moves that have been fetched, which follow version `start` without a gap. */
  let held = { start: 0, moves: /** @type {Listed[]} */ ([]) };

  /**
   * @param {Listed} frame
   * @param {Mark[]} marks
   */
  const row = (frame, marks) => el("li", {}, el("button", { "data-version": frame.version, tabindex: -1, onclick: () => seek(frame.version) },
    el("span", { class: "muted" }, count(frame.version)),
    el("span", { class: "replay-said" }, mover(frame), headline(frame, module)),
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
     * Keeps a move from the event stream, to save asking for it.
     * @param {GameEvent} event
     */
    hear(event) {
      const place = event.version - 1 - held.start;
      if (place === held.moves.length && place < movesListed) held.moves.push(toListed(event));
    },

    /**
     * Calls must not overlap.
     * @param {{version: number, last: number}} place
     * @param {Mark[]} marks
     */
    async show({ version, last }, marks) {
      const start = version - 1 - ((version - 1) % movesListed);
      if (start !== held.start) held = { start, moves: [] };
      const near = held.moves;
      const missing = await getEvents(id, { from: start + near.length + 1, to: Math.min(start + movesListed, last) });
      for (const event of missing) near[event.version - 1 - start] = toListed(event);

      const focused = list.contains(document.activeElement);
      const more = last > start + movesListed;
      const span = [start, near.length, more].join();
      if (span !== listed.span || marks !== listed.marks) {
        listed = { span, marks };
        fill(list, start > 0 && beyond("Earlier moves", start), near.map((frame) => row(frame, marks)), more && beyond("Later moves", start + movesListed + 1));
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
