// The two drums, and the rail on which the drawn balls come to rest.

import { beat, el, fill } from "/assets/dom.js";
import { ball } from "./balls.js";
import { Drum } from "./drum.js";
import { ballsOf, whiteBalls } from "./view.js";

const idleAir = 0.5;

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, height };
}

export function buildMachine() {
  const [white, mega] = [new Drum(false), new Drum(true)];
  const sockets = Array.from({ length: whiteBalls + 1 }, (_, i) => el("span", { class: `lotto-socket${i === whiteBalls ? " mega" : ""}` }));
  const rail = el("div", { class: "lotto-rail", role: "img" }, sockets);

  /**
   * @param {API.LottoView} view
   * @param {boolean} running Whether a drum that has a ball still to give tumbles meanwhile.
   */
  function show(view, running) {
    const balls = ballsOf(view);
    white.hold(view.white_pool, view.white);
    mega.hold(view.mega_pool, balls.slice(whiteBalls));
    white.blow(running && balls.length < whiteBalls ? idleAir : 0);
    mega.blow(running && !view.mega ? idleAir : 0);
    sockets.forEach((socket, i) => fill(socket, i < balls.length && ball(balls[i], i === whiteBalls)));
    rail.ariaLabel = balls.length ? `Drawn: ${view.white.join(", ")}${view.mega ? `, mega ball ${view.mega}` : ""}` : "No ball has been drawn";
  }

  /**
   * Acts out the drawing of a view's last ball: up out of its drum, held for all to see, and down to the rail.
   * @param {API.LottoView} view
   * @param {number} ms
   */
  async function release(view, ms) {
    const drum = view.mega ? mega : white, socket = sockets[ballsOf(view).length - 1];
    drum.blow(1);
    await beat(0.3 * ms);
    show(view, true);
    const [from, to] = [middleOf(drum.glass), middleOf(socket)];
    const at = (/** @type {number} */ down) => `${from.x - to.x}px ${from.y + down * from.height - to.y}px`;
    socket.firstElementChild?.animate([
      { translate: at(0.3), scale: 0.4, rotate: "-200deg", easing: "ease-out" },
      { translate: at(0), scale: 1.9, rotate: "0deg", offset: 0.35 },
      { translate: at(0), scale: 1.9, rotate: "0deg", offset: 0.62, easing: "ease-in-out" },
      { translate: "0 0", scale: 1, rotate: "360deg" },
    ], 0.7 * ms);
    await beat(0.7 * ms);
  }

  return { node: el("div", { class: "lotto-machine" }, el("div", { class: "lotto-drums", "aria-hidden": true }, white.node, mega.node), rail), show, release };
}
