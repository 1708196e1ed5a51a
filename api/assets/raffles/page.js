// A raffle's page, for anyone. A visitor becomes a guest only by entering the raffle.

import { firstOf, lineFrom, readRelated } from "/assets/games/raffle/family.js";
import { get, ifProblem } from "/assets/api.js";
import { loadBoard } from "/assets/board.js";
import { byId, el, fill, refill, setTitle } from "/assets/dom.js";
import { liveList, onListsChanged } from "/assets/live.js";
import { showDeadEnd } from "../dead-end.js";
import { readHouse, signInToEnter, whyShutOut } from "../house.js";
import { joinOnce, whoAmI } from "../me.js";
import { entrantPanel } from "./entrant.js";
import { raffleList } from "./list.js";
import { proofParts } from "./proof.js";
import { Sitting } from "../games/sitting.js";

/** @import { Game, Move } from "/assets/api.js" */
/** @import { Scene } from "/assets/board.js" */

/** Only this many related raffles are listed. The older ones are folded away. */
const mostRelated = 10;

const id = location.pathname.split("/")[2];

await get(`/raffles/${id}`).then((raffle) => show(/** @type {API.Raffle} */ (raffle)), ifProblem((error) => {
  const why = error.status < 500 ? "There is no raffle at this address. If you were sent a link, it may have been cut short." : error.message;
  showDeadEnd(why, "/raffles", "See the raffles");
}));

/**
 * @param {API.Raffle} raffle
 * @param {API.Raffle[]} related
 */
function relatedParts(raffle, related) {
  const others = related.filter((other) => other.id !== id).reverse();
  const [family, namesakes] = [true, false].map((kin) => others.filter((other) => (firstOf(other) === firstOf(raffle)) === kin));
  return [
    family.length > 0 && [el("h2", {}, raffle.redraw ? "The first raffle, and its other redraws" : "Its redraws"), raffleList(family)],
    namesakes.length > 0 && [el("h2", {}, "Other raffles with this title"), raffleList(namesakes.slice(0, mostRelated))],
    namesakes.length > mostRelated && el("details", {}, el("summary", {}, `${namesakes.length - mostRelated} older`), raffleList(namesakes.slice(mostRelated))),
  ];
}

/** @param {API.Raffle} raffle */
async function show(raffle) {
  const [player, house, module] = await Promise.all([whoAmI(), readHouse(), loadBoard("raffle")]);
  const barred = whyShutOut(house, raffle, player);
  const felt = el("section", { class: "felt", "aria-label": "Raffle", "aria-busy": true });
  const wayIn = el("section", { class: "panel stack", id: "way-in", hidden: true });
  const others = el("section", { class: "panel stack", id: "related", hidden: true });
  const proof = el("section", { class: "panel stack", id: "proof" });
  const entrant = entrantPanel();
  setTitle(raffle.title);
  fill(byId("page"), el("h1", { class: "unseen" }, `Raffle: ${raffle.title}`), entrant.node, wayIn, felt, others, proof);

  /** @type {Promise<unknown> | undefined} */
  let joining;
  /** @type {(() => Promise<unknown>) | undefined} */
  let readRelatedAgain;
  let phase = "";

  const sitting = new Sitting("raffle", felt, { onShown: (game) => onShown(/** @type {Game<API.RaffleView>} */ (game)), onEnded() {}, async onLeft() {} });
  const board = module.mount(felt, /** @type {never} */ ({
    play: async (/** @type {Move} */ move, /** @type {{guard?: boolean}} */ how) => {
      await (joining ??= joinOnce().finally(() => (joining = undefined)));
      return sitting.play(move, how);
    },
  }));
  sitting.board = {
    // The server lists no move for a stranger, who becomes a guest by entering.
    draw(scene) {
      const { view } = /** @type {Scene<API.RaffleView>} */ (scene);
      if (barred) return board.draw({ ...scene, moves: [] });
      const invited = !player && view.phase === "open" && !view.yours;
      return board.draw(invited ? { ...scene, moves: [{ type: "enter" }] } : scene);
    },
  };

  /** @param {Game<API.RaffleView>} game */
  function onShown(game) {
    const { view } = game;
    if (view.phase === phase) return;
    phase = view.phase;
    const shutOut = barred && phase === "open";
    wayIn.hidden = !shutOut && !(view.listed && !game.over && !view.redraw && !location.hash);
    fill(wayIn, shutOut
      ? [el("p", {}, barred), el("div", { class: "row" }, signInToEnter())]
      : el("p", {}, "This raffle is among the organiser's list. If you are on it, the link that they sent you shows your own entry."));
    refill(proof, proofParts(game));
    readRelatedAgain?.();
    // Until the raffle is over, its own stream says all that matters, and a full hall need not read it again at every entry.
    if (game.over) onListsChanged(["raffle"], () => readRelatedAgain?.());
  }
  addEventListener("hashchange", () => raffle.listed && (wayIn.hidden = true));

  await sitting.resume(id);
  let redraws = "";
  readRelatedAgain = await liveList(undefined, () => readRelated(id), async (related) => {
    others.hidden = related.length < 2;
    refill(others, ...relatedParts(raffle, related));
    const line = lineFrom(id, related), now = JSON.stringify(line.slice(1));
    // The stream has ended by the time of a redraw, so the board is told of one here. This also waits for a draw to be acted out.
    if (redraws && (now !== redraws || line[0].phase !== phase)) await sitting.resume(id);
    redraws = now;
    entrant.update(lineFrom(firstOf(raffle), related));
  });
  if (phase !== raffle.phase) await readRelatedAgain();
}
