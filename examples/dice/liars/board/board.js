// The board of Liar's Dice: a cup for each seat, the bid that stands, and the viewer's bids.
// The page itself offers sitting down, leaving and the next hand.

import { el, fill, labelled, refill } from "/assets/dom.js";
import { words } from "/assets/format.js";
import { turnClock } from "/assets/turn-clock.js";

/** @import { Game, Move } from "/assets/api.js" */
/** @import { BoardModule, Scene, Table } from "/assets/board.js" */
/** @import { Chance } from "/assets/fair.js" */

/** @typedef {{seat: number, count: number, face: number}} Bid */
/** @typedef {{seat: number, player: string, dice?: number[], last_bid?: Bid, out?: boolean, points: number}} Seat */
/**
 * @typedef {{seats: Seat[], seat_count: number, dice_in_play: number, bid?: Bid, caller?: number, turn?: string,
 *   deadline?: string, client_seed?: string}} View
 */

const faces = [1, 2, 3, 4, 5, 6];
const faceNames = ["", "one", "two", "three", "four", "five", "six"];
/** The places of each face's pips, in a grid of three by three. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const hiddenDice = [0, 0, 0, 0, 0];

/** @param {{count: number, face: number}} bid */
const sayBid = ({ count, face }) => `${count} ${faceNames[face]}${count === 1 ? "" : face === 6 ? "es" : "s"}`;

/** @param {Move} move */
export const say = (move) => (move.type === "bid" ? `Bid ${sayBid({ count: Number(move.count), face: Number(move.face) })}` : words(move.type));

/** @param {number} points */
export const score = (points) => `${points > 0 ? "+" : ""}${points} ${Math.abs(points) === 1 ? "point" : "points"}`;

export const options = { seats: { label: "Seats" }, turn_seconds: { label: "Seconds a turn" }, listed: { label: "Show in the lobby" } };

export const rules = () => el("div", {},
  el("p", {}, "Everyone rolls five dice and sees only their own. In turn, bid on how many of all the dice show a face: more dice than the last bid, or as many of a higher face. No face is wild."),
  el("p", {}, "Or call the last bid a lie, and all the cups are lifted. Whoever was right wins a point, and the other loses one."),
  el("p", {}, "Leaving or running out of time loses a point, and your dice still count. The last player left wins."));

/**
 * @param {Chance} chance
 * @param {Game<View>} game Once it is over, its view has every cup's dice.
 */
export async function derive(chance, { view }) {
  const shown = view.seats.flatMap((seat) => seat.dice ?? []).map(String);
  const roll = chance.for(view.client_seed ?? "");
  const derived = await Promise.all(shown.map(async (_, place) => String(1 + (await roll.shuffle(`die ${place}`, faces.length))[0])));
  return { what: "The dice, seat by seat", shown, derived };
}

/**
 * @param {number} face 0 if it is hidden.
 * @param {boolean} [counts]
 */
const die = (face, counts) =>
  el("span", { class: `die${face ? "" : " covered"}${counts ? " counts" : ""}` },
    Array.from({ length: 9 }, (_, place) => el("span", { class: pips[face].includes(place) ? "pip" : "" })));

/**
 * @param {Scene<View>} scene
 * @param {(seat: Seat) => boolean} isIt
 */
function nameOf({ view, players }, isIt) {
  const player = view.seats.find(isIt)?.player;
  return players.find((sitter) => sitter.player === player)?.name ?? "A player";
}

/**
 * @param {Scene<View>} scene
 * @param {Seat} seat
 * @param {Node} clock
 */
function cup(scene, seat, clock) {
  const { view, viewer, over } = scene;
  const hasTurn = seat.player === view.turn && !over;
  const note = [seat.last_bid && `Bid ${sayBid(seat.last_bid)}`, seat.seat === view.caller && "Called", seat.out && "Out", seat.points !== 0 && score(seat.points)];
  return el("li", { class: `cup${hasTurn ? " has-turn" : ""}` },
    el("div", { class: "row" }, el("strong", {}, el("bdi", {}, nameOf(scene, (other) => other === seat)), seat.player === viewer && " (you)"), hasTurn && clock),
    view.dice_in_play > 0 && el("div", { class: "cup-dice", role: "img", "aria-label": seat.dice?.join(", ") ?? "Five hidden dice" },
      (seat.dice ?? hiddenDice).map((face) => die(face, Boolean(view.caller) && face === view.bid?.face))),
    el("p", {}, note.filter(Boolean).join(" · ")));
}

/** @param {Scene<View>} scene */
function describe(scene) {
  const { view, over } = scene;
  const { bid } = view;
  const at = (/** @type {number} */ number) => nameOf(scene, (seat) => seat.seat === number);
  const winner = view.seats.find((seat) => seat.points > 0);
  const won = winner ? `${at(winner.seat)} wins.` : "Nobody wins.";
  if (bid && view.caller) {
    const found = view.seats.flatMap((seat) => seat.dice ?? []).filter((face) => face === bid.face).length;
    return `${at(view.caller)} called ${sayBid(bid)}, and found ${found}. ${won}`;
  }
  if (over) return `The hand ended without a call. ${won}`;
  if (!view.dice_in_play) return `Waiting for players: ${view.seats.length} of ${view.seat_count} seats are taken.`;
  return `${bid ? `${at(bid.seat)} bids ${sayBid(bid)}` : "No bid yet"}, among ${view.dice_in_play} dice.`;
}

/**
 * A bid is a count, and then a press of a face.
 * @param {Table} table
 * @param {HTMLElement} controls
 * @param {Move[]} moves
 * @param {number} [chosen]
 */
function offer(table, controls, moves, chosen) {
  const bids = moves.filter((move) => move.type === "bid");
  const counts = [...new Set(bids.map((move) => Number(move.count)))];
  const count = chosen && counts.includes(chosen) ? chosen : counts[0];
  /** @type {HTMLSelectElement} */
  const howMany = el("select", { "data-key": "count", onchange: () => offer(table, controls, moves, Number(howMany.value)) },
    counts.map((n) => el("option", { selected: n === count }, n)));
  const play = (/** @type {Move | undefined} */ move) => () => move && table.play(move, { guard: true });
  const faceButton = (/** @type {number} */ face) => {
    const move = bids.find((bid) => bid.count === count && bid.face === face);
    return el("button", { "data-key": `face-${face}`, "aria-label": `Bid ${sayBid({ count, face })}`, disabled: !move, onclick: play(move) }, die(face));
  };
  const button = (/** @type {string} */ type, /** @type {string} */ label) => {
    const move = moves.find((listed) => listed.type === type);
    return move && el("button", { class: "primary", "data-key": type, onclick: play(move) }, label);
  };
  refill(controls, bids.length > 0 && [labelled("Bid how many", howMany), el("div", { class: "faces" }, faces.map(faceButton))],
    button("call", "Call it a lie"), button("start", "Roll the dice"));
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const cups = el("ul", { class: "cups" });
  const standing = el("p", { class: "standing", role: "status" });
  const controls = el("div", { class: "row centred bidding" });
  const clock = turnClock();
  fill(felt, el("div", { class: "stack liars" }, cups, standing, controls));
  let drawn = "";
  return {
    /** @param {Scene<View>} scene */
    draw(scene) {
      fill(cups, scene.view.seats.map((seat) => cup(scene, seat, clock.node)));
      fill(standing, describe(scene));
      clock.set(scene.view.deadline, Boolean(table) && !scene.over);
      // A count that is being chosen outlasts whatever leaves the choices as they were, such as someone leaving.
      const moves = JSON.stringify(scene.moves);
      if (table && moves !== drawn) offer(table, controls, scene.moves);
      drawn = moves;
    },
  };
}
