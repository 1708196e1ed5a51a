// The cards on the cloth. The same 52 elements last for the life of the board, so that a card whose
// place changes glides there by a CSS transition, and a redraw never takes one from under a finger.

import { card, pip } from "/assets/cards.js";
import { beat, el, fill, motion, svg } from "/assets/dom.js";
import { across, back, cardsOf, columns, downIn, foundations, piles } from "./piles.js";
import { describe } from "./words.js";

/** @import { Scene } from "./piles.js" */
/** @typedef {{node: HTMLElement, code: string, down: boolean, pile: string, layer: number}} Piece */

// Lengths are in card widths.
const cardHeight = 1.4;
const tableauTop = 1.6;
/** Below this many pixels a card shows its small face, whose index needs more room. */
const smallCard = 66;
const glideMs = 240;

/** @param {string} pile */
function emblem(pile) {
  if (pile === "stock") {
    return [svg("path", { class: "again", d: "M68 58a22 22 0 1 0 4 14M70 42v17H53" }), svg("path", { class: "spent", d: "M34 54l32 32M66 54L34 86" })];
  }
  if (foundations.includes(pile)) return pip(pile[1], 50, 70, 2.4);
  return columns.includes(pile) && svg("text", { x: 50, y: 86 }, "K");
}

export class Cloth {
  /** @type {Record<string, Piece[]>} Each pile, top last. */
  piles = Object.fromEntries(piles.map((pile) => [pile, []]));
  /** @type {Record<string, HTMLElement>} What lies under each pile and grows with it. At a table it is the pile's button. */
  slots;
  #fanned = false;
  #topLayer = 0;

  /** @param {boolean} playable */
  constructor(playable) {
    this.slots = Object.fromEntries(piles.map((pile) => [pile,
      el(playable ? "button" : "div", { class: "slot", "data-pile": pile, role: !playable && "img" },
        svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, emblem(pile)))]));
    this.piles.stock = Array.from({ length: 52 }, () => ({ node: el("div", { class: "sprite" }, card(back)), code: back, down: true, pile: "", layer: 0 }));
    // The slots' labels read the piles out, so the cards themselves are silent.
    this.node = el("div", { class: "cloth", role: "group", "aria-label": "The cards" },
      Object.values(this.slots), el("div", { "aria-hidden": true }, this.piles.stock.map((piece) => piece.node)));
    new ResizeObserver(() => this.#atOnce(() => this.arrange())).observe(this.node);
  }

  get pieces() {
    return Object.values(this.piles).flat();
  }

  /**
   * A card and those that lie on it.
   * @param {Piece} piece
   */
  runFrom(piece) {
    const pile = this.piles[piece.pile];
    return pile.slice(pile.indexOf(piece));
  }

  /**
   * Gives a class to some cards and slots, and takes it from the rest.
   * @param {string} name
   * @param {HTMLElement[]} nodes
   */
  mark(name, nodes) {
    for (const node of this.node.querySelectorAll(`.${name}`)) node.classList.remove(name);
    for (const node of nodes) node.classList.add(name);
  }

  /**
   * Resolves once the last card is on its way, so that a glide never holds up the next move.
   * @param {Scene} scene
   */
  async show({ view, facts, animate }) {
    this.#fanned = view.options.draw === 3;
    if (!animate || !motion()) return this.#atOnce(() => this.#match(view));
    if (facts.some((fact) => fact.type === "dealt")) await this.#deal();
    const steps = facts.filter((fact) => ["drawn", "recycled", "moved", "turned_up", "undone"].includes(fact.type));
    // An ordinary move has at most two steps. Only a finish has more, and it is shown card by card.
    const pause = steps.length > 2 ? Math.min(90, 3600 / steps.length) : 0;
    for (const fact of steps) {
      this.#actOut(fact);
      if (!pause) continue;
      this.arrange();
      await beat(pause);
    }
    this.#match(view);
    if (view.won) await beat(glideMs);
  }

  /** @param {() => void} change */
  #atOnce(change) {
    this.node.classList.add("still");
    change();
    this.node.getBoundingClientRect(); // the new places must take effect while transitions are off
    this.node.classList.remove("still");
  }

  async #deal() {
    const gathered = this.piles.stock.length === 52;
    for (const pile of piles.slice(1)) this.#carry(pile, "stock", 52);
    for (const piece of this.piles.stock) this.#face(piece, back, true);
    if (gathered) this.#atOnce(() => this.arrange());
    else this.arrange();
    await beat(gathered ? 0 : glideMs);
    for (const row of columns.keys()) {
      for (const column of columns.slice(row)) {
        this.#carry("stock", column, 1);
        this.arrange();
        await beat(18);
      }
    }
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {number} count
   */
  #carry(from, to, count) {
    const moved = this.piles[from].splice(-count, count);
    this.piles[to].push(...moved);
    return moved;
  }

  /**
   * Turns cards over one at a time between the stock and the waste.
   * @param {string} from
   * @param {string} to
   * @param {string[]} faces
   */
  #turn(from, to, faces) {
    for (const code of faces) for (const piece of this.#carry(from, to, 1)) this.#face(piece, code, to === "stock");
  }

  /** @param {API.KlondikeFact} fact */
  #actOut({ type, undid, from, to, pile, cards = [] }) {
    const backs = (/** @type {unknown[]} */ these) => these.map(() => back);
    if (from && to) {
      this.#carry(from, to, cards.length).forEach((piece, i) => this.#face(piece, cards[i], false));
    } else if (type === "drawn") {
      this.#turn("stock", "waste", cards);
    } else if (type === "recycled") {
      this.#turn("waste", "stock", backs(this.piles.waste));
    } else if (undid === "draw") {
      if (cards.length) this.#turn("waste", "stock", backs(cards));
      else this.#turn("stock", "waste", backs(this.piles.stock));
    } else if (type === "turned_up" && pile) {
      for (const piece of this.piles[pile].slice(-1)) this.#face(piece, cards[0], false);
    }
  }

  /**
   * Makes the cloth agree with the view, whatever was acted out before.
   * @param {API.KlondikeView} view
   */
  #match(view) {
    const spare = piles.flatMap((pile) => this.piles[pile].splice(cardsOf(view, pile).length));
    for (const pile of piles) {
      const [codes, pieces] = [cardsOf(view, pile), this.piles[pile]];
      pieces.push(...spare.splice(0, codes.length - pieces.length));
      pieces.forEach((piece, i) => {
        // A card that has just slid under the waste's fan keeps its face, or its back would flash.
        const slidUnder = pile === "waste" && codes[i] === back && !this.node.matches(".still");
        this.#face(piece, slidUnder ? piece.code : codes[i], i < downIn(view, pile));
      });
      this.slots[pile].ariaLabel = describe(view, pile);
    }
    this.slots.stock.classList.toggle("exhausted", view.passes_left === 0 || view.stock + view.waste_count === 0);
    this.arrange();
  }

  /**
   * @param {Piece} piece
   * @param {string} code
   * @param {boolean} down
   */
  #face(piece, code, down) {
    piece.down = down;
    piece.node.classList.toggle("unveiled", down && code !== back);
    if (piece.code === code) return;
    piece.code = code;
    const face = card(code);
    fill(piece.node, face);
    if (!this.node.matches(".still")) face.animate({ scale: ["0.1 1", "1 1"] }, { duration: 180, easing: "ease-out" });
  }

  /** Sends every card to its place. */
  arrange() {
    const whole = this.node.getBoundingClientRect();
    const width = this.slots.stock.getBoundingClientRect().width;
    if (!width) return;
    const pitch = (whole.width / width - 1) / 6;
    const room = whole.height / width - tableauTop - cardHeight;
    for (const pile of piles) {
      const pieces = this.piles[pile];
      const [left, top] = [across(pile) * pitch, columns.includes(pile) ? tableauTop : 0];
      const offsets = this.#spread(pile, width < smallCard, room);
      let under = 0;
      pieces.forEach((piece, i) => {
        // The card that moved last is above all others, so it passes over them on its way.
        if (piece.pile !== pile || piece.layer <= under) piece.layer = ++this.#topLayer;
        under = piece.layer;
        piece.pile = piece.node.dataset.in = pile;
        const [x, y] = offsets[i];
        setAll(piece.node, { "--x": left + x, "--y": (top + y) / cardHeight, "--layer": piece.layer });
        // The shadows of a squared pile would add up to a black rim.
        piece.node.classList.toggle("buried", i > 0 && String(offsets[i - 1]) === String(offsets[i]) && i < pieces.length - 1);
        piece.node.classList.toggle("loose", !piece.down && (columns.includes(pile) || i === pieces.length - 1));
      });
      const [wider, taller] = pile === "stock" ? [0, 0] : offsets.at(-1) ?? [0, 0];
      setAll(this.slots[pile], { "--x": left, "--y": top, "--wider": wider, "--taller": taller });
    }
  }

  /**
   * How far each card of a pile lies from the pile's corner.
   * @param {string} pile
   * @param {boolean} small
   * @param {number} room How far down a column's last card may lie.
   * @returns {number[][]}
   */
  #spread(pile, small, room) {
    const pieces = this.piles[pile];
    if (pile === "stock") return pieces.map((_, i) => [Math.floor(i / 6) * -0.012, Math.floor(i / 6) * -0.012]);
    if (pile === "waste" && this.#fanned) {
      const first = Math.max(0, pieces.length - 3);
      return pieces.map((_, i) => [Math.max(0, i - first) * (small ? 0.5 : 0.28), 0]);
    }
    if (!columns.includes(pile)) return pieces.map(() => [0, 0]);
    // A long column closes up its backs first, since they have nothing to read.
    const covered = pieces.slice(0, -1);
    const backs = covered.filter((piece) => piece.code === back).length;
    const faces = covered.length - backs;
    const [idealBackStep, idealFaceStep] = small ? [0.2, 0.58] : [0.13, 0.32];
    const backStep = Math.max(0.05, Math.min(idealBackStep, (room - faces * idealFaceStep) / (backs || 1)));
    const faceStep = Math.min(idealFaceStep, (room - backs * backStep) / (faces || 1));
    return pieces.map((_, i) => [0, Math.min(i, backs) * backStep + Math.max(0, i - backs) * faceStep]);
  }
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, number>} properties
 */
function setAll(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, String(value));
}
