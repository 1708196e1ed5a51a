// The seats, the pots and the board, drawn afresh for each move.

import { el, fill, glide, glideFrom, motion } from "/assets/dom.js";
import { money, ordinal, roundMoney, signedMoney, words } from "/assets/format.js";
import { nameAndTag } from "/assets/names.js";
import { turnClock } from "/assets/turn-clock.js";
import { showPots } from "./dialogs.js";
import { seatsShown, spots, totalOf } from "./seats.js";
import { markedCards, winningCards } from "./winning.js";
import { potName, potShare, tableLine } from "./words.js";

/** @import { HoldemScene } from "./seats.js" */

/** The middle of the table has room for this many lines of pots. A press opens them all. */
const mostPotLines = 4;
const betweenCardsMs = 220;

/** @type {Record<string, string>} */
const deeds = { checked: "Check", called: "Call" };

export class Cloth {
  #clock = turnClock();
  #seats = el("div", { class: "seats" });
  #pots = el("button", { class: "pots", "data-key": "pots", onclick: () => this.#scene && showPots(this.#scene) });
  #board = el("div", { class: "board", role: "group", "aria-label": "The board" });
  #line = el("p", { class: "line" });
  node = el("div", { class: "cloth" }, this.#seats, this.#pots, el("div", { class: "middle" }, this.#board, this.#line));
  /** The seat that is drawn nearest. It stays when its player leaves, so that the table does not spin. */
  #nearest = 1;
  /** @type {HoldemScene | undefined} */
  #scene;

  /** @param {boolean} isLive */
  constructor(isLive) {
    this.isLive = isLive;
  }

  /**
   * @param {HoldemScene} scene
   * @param {boolean} animate
   */
  show(scene, animate) {
    const { view } = scene;
    const taken = seatsShown(scene), winning = winningCards(view.result);
    this.#scene = scene;
    this.#nearest = view.you ?? taken.find(({ player }) => player === scene.viewer)?.seat ?? this.#nearest;
    fill(this.#seats, spots(view.seat_count).map(({ row, across }, offset) => {
      const number = ((this.#nearest - 1 + offset) % view.seat_count) + 1;
      const seat = taken.find((each) => each.seat === number);
      const node = seat ? this.#seat(scene, seat, winning) : el("div", { class: "seat free" }, el("span", {}, view.tournament?.started || scene.over ? "" : "Free seat"));
      node.classList.add(row);
      node.classList.toggle("nearest", offset === 0);
      node.style.setProperty("--across", String(across));
      return node;
    }));
    this.#showPots(scene);
    const board = view.board ?? [];
    fill(this.#board, markedCards(board, winning), Array.from({ length: 5 - board.length }, () => el("span", { class: "slot" })));
    fill(this.#line, el("span", {}, tableLine(scene)), !view.turn && this.#clock.node);
    this.#clock.set(view.deadline, this.isLive);
    if (animate && motion()) this.#act(scene.facts);
  }

  /**
   * @param {HoldemScene} scene
   * @param {API.HoldemSeatView} seat
   * @param {string[]} winning
   */
  #seat(scene, seat, winning) {
    const { view } = scene;
    const [name, marks] = nameAndTag(scene, seat.player);
    const isOwn = seat.player === scene.viewer, hasTurn = seat.player === view.turn;
    const part = view.result?.seats.find((each) => each.seat === seat.seat && each.player === seat.player);
    const hasWon = part && view.result?.pots.some(({ winners }) => winners?.includes(seat.seat));
    const cards = seat.cards ?? (seat.dealt_in && !seat.folded ? ["??", "??"] : []);
    const place = seat.left && scene.players.find(({ player }) => player === seat.player)?.place;
    const outcome = hasWon ? el("strong", { class: "gain" }, signedMoney(part.won - part.paid)) : words(part?.holds ?? "");
    const classes = ["seat", isOwn && "own", hasWon && "won", (seat.folded || !seat.dealt_in) && "out"];
    return el("div", { class: classes.filter(Boolean).join(" "), role: "group", "aria-label": `Seat ${seat.seat}`, "data-seat": seat.seat, "aria-current": hasTurn },
      el("div", { class: "plate" },
        el("span", { class: "who-sits" }, el("bdi", {}, name), marks && el("small", {}, marks), isOwn && el("span", { class: "unseen" }, " (you)")),
        el("strong", { class: "stack-size" }, place ? ordinal(place) : seat.all_in ? "All-in" : money(seat.stack))),
      el("div", { class: "hole" }, markedCards(cards, winning),
        view.button === seat.seat && el("span", { class: "dealer-button", role: "img", "aria-label": "Has the button" }, "D"),
        hasTurn && this.#clock.node),
      el("p", { class: "deed" }, outcome || stateOf(seat), seat.bet > 0 && el("span", { class: "bet" }, roundMoney(seat.bet))));
  }

  /** @param {HoldemScene} scene */
  #showPots(scene) {
    const { view } = scene;
    const pots = view.result?.pots ?? view.pots ?? [];
    const total = view.result ? totalOf(pots) : view.pot;
    const listed = pots.length < 2 ? [] : pots.slice(0, pots.length > mostPotLines ? mostPotLines - 1 : mostPotLines);
    this.#pots.hidden = total === 0;
    fill(this.#pots, el("strong", {}, `Pot ${money(total)}`),
      listed.map((pot, at) => el("span", { class: "pot" }, el("span", {}, potName(at, true)), " ", el("b", {}, roundMoney(pot.cents)), " ", el("span", {}, potShare(scene, pot)))),
      pots.length > mostPotLines && el("span", { class: "more" }, `and ${pots.length - listed.length} more side pots`));
  }

  /**
   * Starts the animations of a move, whose outcome is already drawn.
   * @param {API.HoldemFact[]} facts
   */
  #act(facts) {
    const middle = this.#pots.getBoundingClientRect();
    const all = (/** @type {string} */ selector) => this.node.querySelectorAll(selector);
    let delay = 0;
    for (const { type, seat, cards, cents } of facts) {
      const later = { ...glide, delay, fill: /** @type {const} */ ("backwards") };
      if (type === "board_dealt") {
        for (const code of cards ?? []) {
          all(`.board [data-card="${code}"]`)[0]?.animate({ scale: ["0 1", "1 1"] }, { ...later, delay });
          delay += betweenCardsMs;
        }
      } else if (type === "cards_dealt") {
        for (const dealt of all(`[data-seat="${seat}"] .card`)) glideFrom(dealt, new DOMRect(middle.x + middle.width / 2, middle.y, 8, 8));
      } else if (type === "hand_ended") {
        for (const told of all(".line, .deed, .pot")) told.animate({ opacity: [0, 1] }, later);
        for (const marked of all(".winning, .beaten")) marked.animate([{ filter: "none", outlineColor: "#0000", offset: 0 }], later);
      } else if (cents) {
        all(`[data-seat="${seat}"] .bet`)[0]?.animate({ scale: [0.4, 1], opacity: [0, 1] }, glide);
      }
    }
  }
}

/** @param {API.HoldemSeatView} seat */
function stateOf({ left, sitting_out, did, folded, bet }) {
  if (left) return "Left";
  if (sitting_out && bet === 0) return "Sitting out";
  return folded ? "Fold" : did && deeds[did];
}
