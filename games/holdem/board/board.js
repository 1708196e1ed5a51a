// The Hold'em table. Others move all the time, so it shows each move at once. Only an all-in's board takes its time.

import { beat, el, fill, motion, setLiveText } from "/assets/dom.js";
import { Cloth } from "./cloth.js";
import { Controls } from "./controls.js";
import { showHand, showPlaces } from "./dialogs.js";
import { runOut } from "./run-out.js";
import { announcement, blindsLine, nextLevel } from "./words.js";

/** @import { BoardModule } from "/assets/board.js" */
/** @import { HoldemScene } from "./seats.js" */

export { sealedDeck } from "./dealt.js";
export { options, rules } from "./rules.js";
export { leaving, say, sayFact, variant } from "./words.js";

/** @param {API.HoldemView} view */
const lastFinished = ({ hand, result }) => (result ? hand : hand - 1);

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  /** @type {HoldemScene} */
  let shown;
  const cloth = new Cloth(Boolean(table));
  const controls = table && new Controls(table);
  const level = el("p", { class: "level" });
  const spoken = el("p", { class: "unseen", role: "status" });
  const lastHand = el("button", { "data-key": "last-hand", "aria-keyshortcuts": table && "L", onclick: () => showHand(shown, lastFinished(shown.view)) }, "Last hand");
  const places = el("button", { "data-key": "places", onclick: () => showPlaces(shown) }, "Places");
  const sitOut = el("button", { "data-key": "sit_out", onclick: () => table?.play({ type: "sit_out" }, { guard: true }) }, "Sit out");
  const comeBack = el("button", { "data-key": "come-back", onclick: () => table?.play({ type: "sit" }, { guard: true }) }, "Come back");
  const links = el("div", { class: "links" }, lastHand, places, sitOut, comeBack);
  const root = el("div", { class: table ? "holdem live" : "holdem" }, el("div", { class: "bar" }, level, links), cloth.node, controls?.node, spoken);
  fill(felt, root);
  if (table) listenForKeys(root);

  return {
    /** @param {HoldemScene} scene */
    async draw(scene) {
      const isNews = scene.version !== shown?.version, animate = isNews && scene.animate && motion();
      const { steps, stepMs, ending } = runOut(scene);
      for (const step of animate ? steps : []) {
        controls?.withdraw();
        cloth.show(step, true);
        await beat(stepMs);
      }
      shown = scene;
      fill(level, blindsLine(scene.view), !scene.over && el("small", {}, nextLevel(scene.view)));
      lastHand.hidden = lastFinished(scene.view) < 1;
      // A replay's players are not those of the move that it shows.
      places.hidden = !table || !scene.view.tournament?.started;
      sitOut.hidden = !scene.moves.some(({ type }) => type === "sit_out");
      // At any other time the controls have this button.
      comeBack.hidden = scene.view.turn !== scene.viewer || !scene.moves.some(({ type }) => type === "sit");
      cloth.show(ending, animate);
      controls?.offer(scene);
      const news = isNews && announcement(scene);
      if (news) setLiveText(spoken, news);
    },
  };
}

/**
 * Lets a key press the button that names it in aria-keyshortcuts, or go to the field that does.
 * @param {HTMLElement} root
 */
function listenForKeys(root) {
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    // A space that is held down would press whichever button has the focus when it is let go.
    if (event.repeat && event.key === " " && root.contains(target)) event.preventDefault();
    if (!/^[a-z1-9]$/i.test(event.key) || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const isTyping = target.matches("input:not([type=range]), select, textarea") && (!root.contains(target) || /\d/.test(event.key));
    const control = !isTyping && root.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]:not([hidden])`);
    if (!control) return;
    event.preventDefault();
    if (event.repeat) return;
    if (control instanceof HTMLInputElement) {
      control.focus();
      control.select();
    } else if (control instanceof HTMLElement) {
      control.click();
    }
  });
}
