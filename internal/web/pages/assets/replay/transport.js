// The replay's buttons, scrubber and keys.

import { el, fill, svg } from "../dom.js";
import { count } from "../format.js";

/** @import { Mark } from "../replay.js" */

const icons = {
  first: "M5 5h2.5v14H5zM19 5v14L9 12z",
  back: "M15.5 4l1.8 1.8L11.1 12l6.2 6.2-1.8 1.8-8-8z",
  play: "M8 4.5v15L20 12z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M8.5 4L6.7 5.8l6.2 6.2-6.2 6.2L8.5 20l8-8z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
};

/** @param {keyof icons} name */
const icon = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icons[name] }));

/**
 * @param {HTMLElement} root The replay. The arrow keys work anywhere on its page, and Home and End within it.
 * @param {{seek: (version: number) => void, step: (by: number) => void, toggle: () => void}} acts
 */
export function transport(root, { seek, step, toggle }) {
  /**
   * @param {keyof icons} name
   * @param {string} label
   * @param {() => void} onclick
   */
  const button = (name, label, onclick) =>
    el("button", { "data-key": name, "aria-label": label, title: label, class: name === "play" && "primary", onclick }, icon(name));
  const earlier = [button("first", "First move", () => seek(1)), button("back", "Back", () => step(-1))];
  const later = [button("forward", "Forward", () => step(1)), button("last", "Last move", () => seek(Infinity))];
  const play = button("play", "Play", toggle);
  /** @type {HTMLInputElement} */
  const scrubber = el("input", { type: "range", min: 1, "aria-label": "Move", oninput: () => seek(scrubber.valueAsNumber) });
  const ticks = el("div", { class: "replay-ticks" });
  const place = el("span", { class: "replay-place" });
  const live = el("span", { class: "badge good" }, "Live");
  const timeline = el("div", { class: "replay-timeline" }, ticks, scrubber);

  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const taken = target.closest("dialog, select, textarea, input:not([type=checkbox])");
    if (!root.isConnected || taken || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const by = { ArrowLeft: -1, ArrowRight: 1, ...(root.contains(target) && { Home: -Infinity, End: Infinity }) }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });

  return {
    element: el("div", { class: "replay-transport", role: "group", "aria-label": "Replay controls" },
      el("div", { class: "replay-buttons" }, earlier, play, later), timeline, place, live),

    /** @param {{version: number, last: number, playing: boolean, over: boolean}} state */
    show({ version, last, playing, over }) {
      // A button that is really disabled would drop the keyboard's focus at either end.
      for (const control of earlier) control.ariaDisabled = String(version === 1);
      for (const control of later) control.ariaDisabled = String(version === last);
      const label = playing ? "Pause" : "Play";
      if (play.title !== label) fill(play, icon(playing ? "pause" : "play"));
      play.title = play.ariaLabel = label;
      scrubber.max = String(last);
      scrubber.value = String(version);
      place.textContent = scrubber.ariaValueText = `${count(version)} of ${count(last)}`;
      // The scrubber must not change length under the thumb as the number grows.
      place.style.minWidth = `${2 * count(last).length + 3}ch`;
      timeline.style.setProperty("--steps", String(Math.max(last - 1, 1)));
      live.hidden = over;
    },

    /** @param {Mark[]} marks */
    mark(marks) {
      fill(ticks, marks.map(({ version, tone, text }) => el("button", {
        class: `replay-tick ${tone}`, tabindex: -1, title: text, "aria-label": `Move ${version}: ${text}`,
        style: { "--step": version - 1 }, onclick: () => seek(version),
      })));
    },
  };
}
