// Two entries side by side, stepped through together.

import { getEvents } from "/assets/api.js";
import { loadBoard } from "/assets/board.js";
import { el, fill, oneAtATime } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { endedForLength } from "/assets/game-length.js";
import { nameWithTag } from "/assets/names.js";
import { headline } from "/assets/replay/account.js";
import { playhead } from "/assets/replay/playhead.js";
import { FrameCache } from "/assets/replay/reel.js";
import { styled } from "/assets/replay/styles.js";
import { transport } from "/assets/replay/transport.js";
import { scoreOf } from "/assets/scores.js";

/** @import { GameEvent } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */
/** @import { Child } from "/assets/dom.js" */

/** @param {GameEvent | undefined} event */
const moveKey = (event) => JSON.stringify([event?.type, Object.entries(event?.move ?? {}).sort()]);

/**
 * @param {GameEvent} event
 * @param {BoardModule} module
 */
function describeMove(event, module) {
  if (event.by === "house" && event.move?.type === "leave") return endedForLength(event) ? "reached the most moves allowed" : "ran out of time";
  return event.reason ? "had the entry ended by staff" : `played “${headline(event, module)}”`;
}

/**
 * One entry's table.
 * @param {API.Contest} contest
 * @param {BoardModule} module
 * @param {API.Standing} line
 * @param {GameEvent[]} events
 * @param {Child} title
 */
function side({ kind, variant }, module, { game, score }, events, title) {
  const reel = new FrameCache(game, {});
  const felt = el("section", { class: "felt", "aria-label": "The table" });
  const said = el("p", { class: "muted compare-said" });
  const board = module.mount(felt, null);
  let drawn = 0;
  return {
    node: el("div", { class: "compare-side" },
      el("div", { class: "row" }, el("h3", {}, title, " · ", scoreOf(kind, score, variant)), el("a", { href: `/games/${game}` }, "Full replay")), said, felt),
    /** @param {number} wanted */
    async show(wanted) {
      const version = Math.min(wanted, events.length);
      fill(said, wanted > version ? `Ended at move ${count(version)}` : headline(events[version - 1], module));
      if (version === drawn) return;
      const frame = await reel.at(version);
      await board.draw(/** @type {never} */ ({ ...frame, id: game, moves: [], practice: false, entry: true, players: [], viewer: "", animate: false }));
      drawn = version;
    },
  };
}

/**
 * Shows both entries at the first move in which they differ.
 * @param {HTMLElement} root
 * @param {API.Contest} contest
 * @param {API.Standing} own
 * @param {API.Standing} best The best line of any other player.
 */
export async function compare(root, contest, own, best) {
  root.ariaBusy = "true";
  const [module, ours, theirs] = await Promise.all([loadBoard(contest.kind), getEvents(own.game), getEvents(best.game), styled]);
  const name = () => nameWithTag(best.name, best.player);
  const sides = [side(contest, module, own, ours, "You"), side(contest, module, best, theirs, name())];
  const firstDifference = ours.find((event, at) => theirs[at] && moveKey(event) !== moveKey(theirs[at]));
  const state = { version: 1, last: Math.max(ours.length, theirs.length), over: true, playing: false };
  const head = playhead(state, show);
  const controls = transport(root, head);
  const draw = oneAtATime(() => Promise.all(sides.map((each) => each.show(state.version))));

  function show() {
    controls.show(state);
    return draw();
  }

  fill(root,
    el("h2", {}, own.rank === 1 && best.rank !== 1 ? "Yours is the best line. Beside it, the next best" : "The best line beside yours"),
    el("p", { id: "parting" }, firstDifference
      ? [`The two first part at move ${count(firstDifference.version)}, where you ${describeMove(firstDifference, module)} and `, name(), ` ${describeMove(theirs[firstDifference.version - 1], module)}.`]
      : ["You and ", name(), " made the same moves throughout."]),
    el("div", { class: "replay" }, controls.element, el("div", { class: "compare" }, sides.map(({ node }) => node))));
  if (firstDifference) controls.mark([{ version: firstDifference.version, tone: "note", text: "Where they part" }]);
  await head.goTo(firstDifference?.version ?? 1);
  root.ariaBusy = "false";
}
