// The win: the cards leap off the foundations and bounce away, each leaving a trail of itself.

import { suits } from "/assets/cards.js";
import { el } from "/assets/dom.js";
import { foundations } from "./piles.js";

/** @import { Cloth } from "./cloth.js" */
/** @typedef {{face: HTMLCanvasElement, x: number, y: number, dx: number, dy: number}} Flier */

// Lengths are in card widths, and time is in ticks, so that a trail is the same on any screen.
const tickMs = 18;
const ticksBetweenCards = 11;
const gravity = 0.011;
const bounce = 0.78;

/**
 * Paints a card once, to be stamped along its trail.
 * @param {string} code
 * @param {number} width In pixels.
 * @param {CSSStyleDeclaration} theme
 */
function paint([rank, suit], width, theme) {
  const face = el("canvas", { width: Math.ceil(width), height: Math.ceil(width * 1.4) });
  const pen = /** @type {CanvasRenderingContext2D} */ (face.getContext("2d"));
  pen.scale(width / 100, width / 100);
  pen.roundRect(1, 1, 98, 138, 8);
  pen.fillStyle = theme.getPropertyValue("--ivory");
  pen.fill();
  pen.strokeStyle = "#0008";
  pen.stroke();
  pen.fillStyle = theme.getPropertyValue("DH".includes(suit) ? "--card-red" : "--ink");
  // eslint-disable-next-line tscompat/tscompat -- Safari before 18.4 draws the weight, and only fails to read it back.
  pen.font = `700 30px ${theme.getPropertyValue("--serif")}`;
  pen.textAlign = "center";
  pen.fillText(rank === "T" ? "10" : rank, 20, 31, 30);
  for (const [x, y, scale] of [[81, 20, 1], [50, 84, 2.6]]) {
    const outline = new Path2D();
    outline.addPath(new Path2D(suits[suit].path), new DOMMatrix([scale, 0, 0, scale, x, y]));
    pen.fill(outline);
  }
  return face;
}

/**
 * @param {Cloth} cloth
 * @param {HTMLElement} stage What the cards bounce about in.
 * @returns {() => void} Stops it and puts the cards back.
 */
export function cascade(cloth, stage) {
  const canvas = el("canvas", { class: "cascade", "aria-hidden": true });
  stage.append(canvas);
  const whole = canvas.getBoundingClientRect();
  const width = cloth.slots.stock.getBoundingClientRect().width;
  const unit = width * devicePixelRatio;
  [canvas.width, canvas.height] = [whole.width * devicePixelRatio, whole.height * devicePixelRatio];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#00000018";
  const floor = whole.height / width - 1.4;
  const waiting = [...cloth.piles.fS.keys()].flatMap((rank) => foundations.map((pile) => cloth.piles[pile][rank]));
  /** @type {Flier[]} */
  let fliers = [];
  let ticks = 0;

  function tick() {
    const piece = ticks++ % ticksBetweenCards === 0 && waiting.pop();
    if (piece) {
      const { x, y } = cloth.slots[piece.pile].getBoundingClientRect();
      piece.node.classList.add("flown");
      fliers.push({
        face: paint(piece.code, unit, getComputedStyle(stage)), x: (x - whole.x) / width, y: (y - whole.y) / width,
        dx: (0.035 + Math.random() * 0.055) * (Math.random() < 0.72 ? -1 : 1), dy: -Math.random() * 0.08,
      });
    }
    if (ticks % 6 === 0) {
      // Old trails thin out, or the cloth would soon be solid ivory.
      pen.globalCompositeOperation = "destination-out";
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.globalCompositeOperation = "source-over";
    }
    for (const flier of fliers) {
      flier.x += flier.dx;
      flier.y += flier.dy += gravity;
      if (flier.y > floor) [flier.y, flier.dy] = [floor, -flier.dy * bounce];
      pen.drawImage(flier.face, Math.round(flier.x * unit), Math.round(flier.y * unit));
    }
    fliers = fliers.filter(({ x }) => x > -1 && x < whole.width / width);
  }

  let [due, request] = [performance.now(), width ? requestAnimationFrame(frame) : 0];
  /** @param {number} now */
  function frame(now) {
    // A tab that was hidden carries on from where it stopped.
    for (due = Math.max(due, now - 100); due < now; due += tickMs) tick();
    if (waiting.length + fliers.length > 0) {
      request = requestAnimationFrame(frame);
    } else {
      cloth.mark("flown", []);
      canvas.animate({ opacity: [1, 0] }, 900).onfinish = () => canvas.remove();
    }
  }

  return () => {
    cancelAnimationFrame(request);
    canvas.remove();
    cloth.mark("flown", []);
  };
}
