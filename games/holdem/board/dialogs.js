// What the table has no room for: the pots in full, a finished hand, and a tournament's places.

import { get, prefix } from "/assets/api.js";
import { card } from "/assets/cards.js";
import { dataTable, dialog, el, refill } from "/assets/dom.js";
import { money, ordinal, signedMoney, words } from "/assets/format.js";
import { named } from "/assets/names.js";
import { handName, inOrder, wonWith } from "./holding.js";
import { markedCards, winningCards } from "./winning.js";
import { namesAt, potName, stepInWords } from "./words.js";

/** @import { List } from "/assets/api.js" */
/** @import { Child } from "/assets/dom.js" */
/** @import { HoldemScene } from "./seats.js" */

/**
 * A dialog hides the table, so it has a line that the styles show while it is the viewer's turn.
 * @param {string} title
 * @param {Child} content
 */
const overTable = (title, content) => dialog(title, el("div", { class: "holdem-dialog stack" }, el("p", { class: "amber turn-waits" }, "It is your turn."), content));

/** @param {Child} cards */
const cardRow = (cards) => el("span", { class: "card-row" }, cards);

/**
 * @param {HoldemScene} scene
 * @param {API.HoldemPot[]} pots
 * @param {{seat: number, player: string, best?: string[] | null, holds?: string}[]} seats
 */
const potList = (scene, pots, seats) => el("ul", { class: "pot-list" }, pots.map((pot, at) => {
  const { cents, seats: players, winners } = pot;
  const { best } = seats.find(({ seat }) => seat === winners?.[0]) ?? {};
  const wonThePotBefore = String(winners) === String(pots[at - 1]?.winners);
  return el("li", {},
    el("strong", {}, `${potName(at)}: ${money(cents)}`),
    winners && el("div", {}, `${winners.length > 1 ? "Split by" : "Won by"} ${namesAt(scene, winners, seats)}${wonThePotBefore ? "" : wonWith(pot, seats)}. `,
      best && !wonThePotBefore && cardRow(inOrder(best).map(card))),
    el("div", { class: "muted" }, `Played for by ${namesAt(scene, players, seats)}.`));
}));

/** @param {HoldemScene} scene */
export function showPots(scene) {
  const { result, pots = [], seats } = scene.view;
  const bets = seats.reduce((sum, { bet }) => sum + bet, 0);
  overTable("The pots", [
    potList(scene, result?.pots ?? pots, result?.seats ?? seats),
    bets > 0 && el("p", {}, `The bets of this round come to ${money(bets)}. They join the pots when it ends.`),
  ]);
}

/**
 * A hand's moves, with a line for each round of betting.
 * @param {HoldemScene} scene
 * @param {API.FinishedHand} hand
 */
function betting(scene, { steps = [], seats }) {
  const rounds = [el("li", {}, el("strong", {}, "Before the flop: "))];
  let opens = false;
  for (const [at, step] of steps.entries()) {
    const isLast = !steps.slice(at + 1).some(({ seat }) => seat === step.seat);
    const allIn = isLast && seats.some(({ seat, paid, stack }) => seat === step.seat && paid === stack);
    if (step.type === "board_dealt") rounds.push(el("li", {}, el("strong", {}, `${["Flop", "Turn", "River"][rounds.length - 1]}: `), cardRow(step.cards?.map(card)), " "));
    else rounds.at(-1)?.append(stepInWords(namesAt(scene, [step.seat ?? 0], seats), step, { opens, allIn }), " ");
    opens = step.type === "board_dealt" || (opens && step.type !== "raised");
  }
  return el("ul", { class: "betting" }, rounds);
}

/**
 * Opens a finished hand, from which the viewer can go back to earlier ones.
 * @param {HoldemScene} scene
 * @param {number} latest
 */
export function showHand(scene, latest) {
  const content = el("div", { class: "stack", id: "past-hand" });
  const path = `/games/${scene.id}/hands`;

  /** @param {number} number */
  async function show(number) {
    const [hand] = /** @type {List<API.FinishedHand>} */ (await get(path, { from: number, limit: 1 })).items;
    if (!hand) return refill(content, el("p", {}, `Hand ${number} is not in the list of finished hands yet.`));
    const winning = winningCards(hand);
    refill(content,
      el("div", { class: "row" }, el("h3", {}, `Hand ${hand.hand}`),
        number > 1 && el("button", { "data-key": "earlier", onclick: () => show(number - 1) }, "Earlier"),
        number < latest && el("button", { "data-key": "later", onclick: () => show(number + 1) }, "Later")),
      hand.board?.length > 0 && cardRow(markedCards(hand.board, winning)),
      dataTable([
        ["Player", (part) => [
          named(scene, part.player), part.seat === hand.button && " (button)", el("small", { class: "muted" }, words(part.folded ? "folded" : handName(part))),
        ]],
        ["Cards", ({ cards }) => cards && cardRow(markedCards(cards, winning)), "number"],
        ["Result", ({ won, paid }) => signedMoney(won - paid), "number"],
      ], hand.seats),
      potList(scene, hand.pots, hand.seats), betting(scene, hand),
      el("div", { class: "row" },
        el("a", { class: "button quiet", href: `/games/${scene.id}#v=${hand.first_version}`, target: "_blank" }, "Replay it"),
        el("a", { class: "button quiet", "data-key": "phh", href: `${prefix}${path}?format=phh`, download: true }, "Download every hand (PHH)")));
  }

  overTable("Last hand", content);
  return show(latest);
}

/** @param {HoldemScene} scene */
export function showPlaces(scene) {
  const playing = scene.view.seats.filter(({ left }) => !left).map(({ player, stack, paid }) => ({ player, chips: stack + paid, place: 0 }));
  const out = scene.players.flatMap(({ player, place }) => (place ? [{ player, chips: 0, place }] : []));
  overTable("Places", dataTable([
    ["Place", ({ place }) => (place ? ordinal(place) : "Still in")],
    ["Player", ({ player }) => named(scene, player)],
    ["Chips", ({ chips }) => chips > 0 && money(chips), "number"],
  ], [...playing, ...out].sort((a, b) => a.place - b.place || b.chips - a.chips)));
}
