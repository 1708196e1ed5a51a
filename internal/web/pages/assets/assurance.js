// How far a public game's outcome rests on trust in the operator, in the server's plain sentence.

import { get, Problem } from "./api.js";
import { el, fill, loadStyles, sleep } from "./dom.js";

loadStyles("/assets/assurance.css");

/** @type {Record<API.Assured["assurance"], string>} */
const titles = {
  house: "Rests on trust in the operator", room: "Decided by dice in the room",
  beacon: "Decided by a public beacon", witnessed: "Decided by a public beacon, and witnessed",
};

/** A witness signs within seconds of a seal. These are the pauses between reads that wait for its signature. */
const witnessPausesMs = [1000, 2000, 4000, 8000, 16_000];

/**
 * Whether the house could have chosen the outcome, which no check can rule out.
 * @param {Partial<API.Assured>} judged
 */
export const restsOnTrust = ({ assurance }) => assurance === "house";

/** @param {API.Assured} given */
export const assuranceNote = ({ assurance, detail }) =>
  el("p", { class: "assurance", "data-assurance": assurance }, el("strong", {}, titles[assurance]), " ", el("span", {}, detail));

/**
 * Gives nothing for a game that has no assurance, such as a void one.
 * @param {string} id
 * @returns {Promise<API.Assured | undefined>}
 */
export const getAssurance = (id) => /** @type {Promise<API.Assured>} */ (get(`/games/${id}/assurance`)).catch((error) => {
  if (error instanceof Problem && error.status === 404) return undefined;
  throw error;
});

/** A note that keeps up with a live game. */
export function buildAssurance() {
  const node = el("div", { "aria-live": "polite" });
  let [asked, said] = ["", ""];

  /** @param {API.Assured} [given] */
  function say(given) {
    // The same words set again would be read aloud again.
    if (said !== (given?.detail ?? "")) fill(node, given && assuranceNote(given));
    said = given?.detail ?? "";
  }

  /**
   * Asks the server only when the game, its stage or the games that bear on it have changed.
   * @param {string} id
   * @param {"open" | "sealed" | "over" | "void"} stage
   * @param {string[]} [related] The ids of other games on which its assurance depends.
   */
  async function show(id, stage, related = []) {
    const asking = [id, stage, ...related].join();
    if (asking === asked) return;
    asked = asking;
    if (stage === "void") return say();
    for (const pause of [0, ...witnessPausesMs]) {
      if (pause) await sleep(pause);
      if (asking !== asked) return;
      const given = await getAssurance(id);
      if (asking !== asked) return;
      say(given);
      if (stage !== "sealed" || given?.assurance !== "beacon") return;
    }
  }

  return { node, show };
}
