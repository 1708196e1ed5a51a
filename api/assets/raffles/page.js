// A raffle's page, for anyone. A visitor becomes a guest only by entering the raffle.
// It draws from the frames of the raffle's stream, so neither another person's entry nor the draw costs it a request.

import { readFamily, readGame, readNearby } from "/assets/games/raffle/family.js";
import { follow, ifProblem, send } from "/assets/api.js";
import { loadBoard } from "/assets/board.js";
import { byId, el, fill, notice, refill, setTitle } from "/assets/dom.js";
import { keepFresh } from "/assets/live.js";
import { showDeadEnd } from "../dead-end.js";
import { readHouse, signInToEnter, whyShutOut } from "../house.js";
import { joinOnce, whoAmI } from "../me.js";
import { entrantPanel, ticketFinder } from "./entrant.js";
import { raffleList } from "./list.js";
import { proofParts } from "./proof.js";

/** @import { Frame, Game, Move } from "/assets/api.js" */

/** Only this many nearby raffles are listed. The older ones are folded away. */
const mostNearby = 10;

/** After the draw, a full hall's pages spread their next requests over this time. */
const spreadMs = 3000;

const id = location.pathname.split("/")[2];

await Promise.all([readFamily(id), readGame(id)]).then(([family, game]) => show(family, game), ifProblem((error) => {
  const why = error.status < 500 ? "There is no raffle at this address. If you were sent a link, it may have been cut short." : error.message;
  showDeadEnd(why, "/raffles", "See the raffles");
}));

/**
 * @param {API.Raffle[]} family
 * @param {API.Raffle[]} nearby
 */
function relatedParts(family, nearby) {
  const kin = family.filter((other) => other.id !== id).reverse(), mark = family[0].list_mark;
  return [
    kin.length > 0 && [el("h2", {}, family[0].id === id ? "Its redraws" : "The first raffle, and its other redraws"), raffleList(kin)],
    nearby.length > 0 && [el("h2", {}, "Other raffles opened within a day"), raffleList(nearby.slice(0, mostNearby), mark)],
    nearby.length > mostNearby && el("details", {}, el("summary", {}, `${nearby.length - mostNearby} older`), raffleList(nearby.slice(mostNearby), mark)),
  ];
}

/**
 * @param {API.Raffle[]} family
 * @param {Game<API.RaffleView>} game
 */
async function show(family, game) {
  const [player, house, module] = await Promise.all([whoAmI(), readHouse(), loadBoard("raffle")]);
  const barred = whyShutOut(house, family[0], player);
  const felt = el("section", { class: "felt", "aria-label": "Raffle", "aria-busy": true });
  const wayIn = el("section", { class: "panel stack", id: "way-in", hidden: true });
  const others = el("section", { class: "panel stack", id: "related", hidden: true });
  const proof = el("section", { class: "panel stack", id: "proof" });
  const entrant = entrantPanel(), finder = ticketFinder(entrant.forget);
  const board = module.mount(felt, /** @type {never} */ ({ play: enter }));
  setTitle(game.view.title);
  fill(byId("page"), el("h1", { class: "unseen" }, `Raffle: ${game.view.title}`), wayIn, entrant.node, felt, others, proof);

  /** @type {API.Raffle[]} */
  let nearby = [];
  /** @type {Promise<unknown> | undefined} */
  let entering;
  let drawing = Promise.resolve(), isQueued = false, shownPhase = "", shownRelated = "", playerId = player?.id;
  const followed = new Set(), wasOver = game.over;

  /** @param {Move} move */
  function enter(move) {
    felt.ariaBusy = "true";
    return entering ??= joinOnce().then(async (joined) => {
      playerId = joined.id;
      return /** @type {Game<API.RaffleView>} */ (await send("POST", `/games/${id}/moves`, move));
    }).catch(ifProblem((error) => {
      notice(error.message, 8000);
      return readGame(id);
    })).then((answer) => {
      entering = undefined;
      return take(answer);
    });
  }

  /**
   * Keeps the newest view, and the player's own entry from whichever view has it.
   * @param {Pick<Game<API.RaffleView>, "view" | "version" | "over" | "at">} heard
   */
  function take({ view, version, over, at }) {
    const yours = view.yours ?? game.view.yours;
    if (version >= game.version) game = { ...game, view, version, over, at };
    game.view = { ...game.view, yours };
    return redraw();
  }

  /** @param {API.Raffle} raffle */
  function followLive(raffle) {
    followed.add(raffle.id);
    follow(raffle.id, (sent) => {
      const { view, facts, version, over, at } = /** @type {Frame<API.RaffleView, API.RaffleFact>} */ (sent);
      const { phase, entries, entries_hash, winners, dice } = view;
      family = family.map((other) => (other.id === raffle.id ? { ...other, phase, entries, entries_hash, winners, dice, over, drawn_at: at } : other));
      // The player may have entered on another device.
      const own = facts.flatMap((fact) => fact.entries ?? []).find(({ who }) => who === playerId);
      if (raffle.id === id) take({ view: own ? { ...view, yours: { entry: own.number ?? entries } } : view, version, over, at });
      else redraw();
      if (raffle.id === id && over) setTimeout(watchForRedraws, phase === "void" ? 0 : spreadMs * Math.random());
    });
  }

  /** Draws the newest state once the draw under way is done, however many changes come meanwhile. */
  function redraw() {
    if (!isQueued) drawing = drawing.then(draw, draw);
    isQueued = true;
    return drawing;
  }

  async function draw() {
    isQueued = false;
    const { view } = game;
    // The game and the family are read apart, and either may be the newer.
    const shownFamily = family.map((other) => (other.id === id ? { ...other, phase: view.phase, winners: view.winners, entries_hash: view.entries_hash, over: game.over } : other));
    for (const raffle of shownFamily) if (!raffle.over && !followed.has(raffle.id)) followLive(raffle);
    felt.ariaBusy = "true";
    const moves = view.phase === "open" && !view.yours && !barred ? [{ type: "enter" }] : [];
    await board.draw(/** @type {never} */ ({ ...game, moves, family: shownFamily }));
    felt.ariaBusy = String(Boolean(entering));
    if (view.phase !== shownPhase) showPhase();
    entrant.update(shownFamily);
    const related = JSON.stringify([shownFamily.filter((other) => other.id !== id), nearby]);
    if (related !== shownRelated) refill(others, ...relatedParts(shownFamily, nearby));
    shownRelated = related;
    others.hidden = shownFamily.length + nearby.length < 2;
  }

  function showPhase() {
    const { phase, listed, redraw: isRedraw, by_ticket: byTicket } = game.view, shutOut = barred && phase === "open";
    shownPhase = phase;
    wayIn.hidden = !shutOut && !byTicket && !(listed && !game.over && !isRedraw && !location.hash);
    if (shutOut) fill(wayIn, el("p", {}, barred), el("div", { class: "row" }, signInToEnter()));
    else if (!byTicket) fill(wayIn, el("p", {}, "This raffle is among the organiser's list. If you are on it, the link that they sent you shows your own entry."));
    else if (!finder.isConnected) fill(wayIn, finder);
    refill(proof, proofParts(game));
  }
  addEventListener("hashchange", () => game.view.listed && !game.view.by_ticket && (wayIn.hidden = true));

  /** An answer that is older than the stream's last frame leaves that raffle as the stream has it. */
  async function readRelated() {
    const [kin, near] = await Promise.all([readFamily(id), readNearby(id)]);
    family = kin.map((raffle) => (!raffle.over && family.find((known) => known.id === raffle.id && known.over)) || raffle);
    nearby = near;
    await redraw();
  }

  /** Until the raffle is over, its own stream says all that matters. */
  const watchForRedraws = () => keepFresh(readRelated, ["raffle"]);

  await redraw();
  await (wasOver ? watchForRedraws() : readRelated());
}
