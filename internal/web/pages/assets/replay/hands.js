// Going through the replay of a game with sealed decks hand by hand.

import { findEvent } from "../api.js";
import { el } from "../dom.js";

/** @import { FrameCache } from "./reel.js" */

/**
 * @param {FrameCache} frames
 * @param {{version: number, last: number}} state
 * @param {(version: number) => unknown} seek
 */
export function handControls(frames, state, seek) {
  const dealAt = async (/** @type {number} */ version) => (await frames.at(version)).deal;

  /** The version before the next hand begins, or else the last one. */
  async function endOfHand() {
    const hand = (await dealAt(state.version))?.number;
    let version = state.version;
    while (version < state.last && (await dealAt(version + 1))?.number === hand) version++;
    return version;
  }

  /** Each hand begins with the event that seals the next one's deck. */
  const back = async () => seek((await dealAt(state.version))?.sealed_at ?? 1);

  async function jump() {
    const first = await findEvent(frames.id, state.last, ({ deal }) => (deal?.number ?? 0) >= number.valueAsNumber);
    seek(first?.version ?? (await dealAt(state.last))?.begun_at ?? 1);
  }

  const number = el("input", { type: "number", name: "hand", min: 1, onchange: jump });
  return {
    element: el("div", { class: "row replay-hands" },
      el("label", { class: "choice" }, "Hand", number),
      el("button", { "data-key": "previous-hand", "aria-label": "Previous hand", onclick: back }, "Previous"),
      el("button", { "data-key": "hand-end", onclick: async () => seek(await endOfHand()) }, "Its end"),
      el("button", { "data-key": "next-hand", "aria-label": "Next hand", onclick: async () => seek(await endOfHand() + 1) }, "Next")),

    /** @param {API.OwnDeal} [deal] */
    show(deal) {
      if (document.activeElement !== number) number.value = String(deal?.number ?? "");
    },
  };
}
