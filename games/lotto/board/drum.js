// A glass drum in which a jet of air tumbles the balls. It is only a show: the seeds choose the balls.

import { el } from "/assets/dom.js";

/**
 * Lengths are in radii of the drum, from its middle, and times in steps.
 * @typedef {{number: number, x: number, y: number, vx: number, vy: number, turn: number, face: HTMLCanvasElement}} Ball
 */

const stepMs = 1000 / 120;
const gravity = 0.00042;
/** How much of the glass a full pool covers. */
const fullness = 0.44;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Paints a ball once, so that a frame has only to copy it.
 * @param {number} number
 * @param {boolean} mega
 */
function paintFace(number, mega) {
  const face = el("canvas", { width: 72, height: 72 });
  const pen = /** @type {CanvasRenderingContext2D} */ (face.getContext("2d"));
  const shade = pen.createRadialGradient(30, 26, 4, 36, 36, 36);
  (mega ? ["#fff0b8", "#f0c552", "#9c701c"] : ["#ffffff", "#f3eedf", "#a39d8a"]).forEach((colour, i) => shade.addColorStop([0, 0.62, 1][i], colour));
  pen.fillStyle = shade;
  pen.arc(36, 36, 35, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { fillStyle: "#1b1d22", font: "700 34px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillText(String(number), 36, 38);
  // On its side, a 6 is a 9.
  if (number === 6 || number === 9) pen.fillRect(27, 54, 18, 3);
  return face;
}

export class Drum {
  /** @type {Ball[]} */
  #balls = [];
  #pool = 0;
  #radius = 0;
  #air = 0;
  #steps = 0;
  #running = false;
  #inSight = true;
  /** The step at which balls that have lost their air are taken to be at rest. */
  #restsAt = 0;

  /** @param {boolean} mega */
  constructor(mega) {
    const pixels = mega ? 400 : 600;
    this.mega = mega;
    this.glass = el("canvas", { width: pixels, height: pixels });
    this.node = el("div", { class: `lotto-drum${mega ? " mega" : ""}` }, el("div", { class: "lotto-glass" }, this.glass));
    new IntersectionObserver((entries) => {
      this.#inSight = entries[entries.length - 1].isIntersecting;
      this.#run();
    }).observe(this.glass);
  }

  /**
   * Fills the drum with a pool's balls, except those that have been drawn.
   * @param {number} pool
   * @param {number[]} out
   */
  hold(pool, out) {
    const before = this.#balls.length;
    this.#balls = this.#balls.filter((ball) => !out.includes(ball.number));
    if (pool !== this.#pool || this.#balls.length !== pool - out.length) this.#load(pool, out);
    else if (this.#balls.length === before) return;
    if (!this.#running) this.#settle();
  }

  /** @param {number} air From 0, which lets the balls lie, to 1. */
  blow(air) {
    if (this.#air > 0) this.#restsAt = this.#steps + 300;
    this.#air = air;
    this.#run();
  }

  /**
   * @param {number} pool
   * @param {number[]} out
   */
  #load(pool, out) {
    this.#pool = pool;
    this.#radius = Math.sqrt(fullness / pool);
    // A sunflower's spiral spreads the balls evenly, and a stride that is prime to every pool mixes them.
    this.#balls = Array.from({ length: pool }, (_, i) => {
      const [reach, angle, number] = [0.88 * Math.sqrt((i + 0.5) / pool), 2.39996 * i, ((i * 17) % pool) + 1];
      return { number, x: reach * Math.cos(angle), y: reach * Math.sin(angle), vx: 0, vy: 0, turn: Math.sin(7 * i), face: paintFace(number, this.mega) };
    }).filter((ball) => !out.includes(ball.number));
  }

  #settle() {
    for (let i = 0; i < 180; i++) this.#step(0, false);
    this.#paint();
  }

  #run() {
    const moving = () => this.#inSight && !stillness.matches && (this.#air > 0 || this.#steps < this.#restsAt);
    if (this.#running || !moving()) return;
    this.#running = true;
    let reached = performance.now();
    const frame = (/** @type {number} */ now) => {
      // Time spent in a hidden tab is not made up for.
      for (reached = Math.max(reached, now - 50); reached < now; reached += stepMs) this.#step(this.#air, true);
      this.#paint();
      this.#running = moving();
      if (this.#running) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {number} air
   * @param {boolean} rolling Whether the numbers turn as the balls move.
   */
  #step(air, rolling) {
    const jetAt = 0.3 * Math.sin(this.#steps++ / 70);
    const drag = air ? 0.997 : 0.98;
    for (const ball of this.#balls) {
      const inJet = ball.y > -0.1 && Math.abs(ball.x - jetAt) < 0.24;
      ball.vy = drag * ball.vy + gravity * (inJet ? 1 - 7 * air : 1);
      ball.vx *= drag;
      ball.x += ball.vx;
      ball.y += ball.vy;
      if (rolling) ball.turn += (0.5 * ball.vx) / this.#radius;
    }
    // A heap needs several passes, or its weight presses the lowest balls into each other.
    const [bounce, passes] = air ? [0.7, 1] : [0, 5];
    for (let pass = 0; pass < passes; pass++) {
      this.#balls.forEach((ball, i) => {
        for (let j = 0; j < i; j++) this.#collide(ball, this.#balls[j], bounce);
      });
      for (const ball of this.#balls) this.#keepInside(ball, bounce);
    }
  }

  /**
   * @param {Ball} a
   * @param {Ball} b
   * @param {number} bounce
   */
  #collide(a, b, bounce) {
    const dx = b.x - a.x, dy = b.y - a.y, apart = Math.sqrt(dx * dx + dy * dy);
    if (apart >= 2 * this.#radius || apart === 0) return;
    const nx = dx / apart, ny = dy / apart, overlap = this.#radius - apart / 2;
    const push = (Math.max(0, (a.vx - b.vx) * nx + (a.vy - b.vy) * ny) * (1 + bounce)) / 2;
    a.x -= nx * overlap; a.y -= ny * overlap; a.vx -= nx * push; a.vy -= ny * push;
    b.x += nx * overlap; b.y += ny * overlap; b.vx += nx * push; b.vy += ny * push;
  }

  /**
   * @param {Ball} ball
   * @param {number} bounce
   */
  #keepInside(ball, bounce) {
    const reach = Math.hypot(ball.x, ball.y), wall = 0.99 - this.#radius;
    if (reach <= wall) return;
    const nx = ball.x / reach, ny = ball.y / reach;
    const push = Math.max(0, ball.vx * nx + ball.vy * ny) * (1 + bounce);
    ball.x = nx * wall; ball.y = ny * wall; ball.vx -= nx * push; ball.vy -= ny * push;
  }

  #paint() {
    const pen = /** @type {CanvasRenderingContext2D} */ (this.glass.getContext("2d"));
    const half = this.glass.width / 2, radius = this.#radius * half;
    pen.resetTransform();
    pen.clearRect(0, 0, 2 * half, 2 * half);
    for (const { x, y, turn, face } of this.#balls) {
      pen.setTransform(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), half * (1 + x), half * (1 + y));
      pen.drawImage(face, -radius, -radius, 2 * radius, 2 * radius);
    }
  }
}
