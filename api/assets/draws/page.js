// The public draws as they are sold and drawn, the player's own results, and each lottery's numbers.

import { get, rewordRefusals } from "/assets/api.js";
import { loadBoard } from "/assets/board.js";
import { liveDraws } from "/assets/games/lotto/live.js";
import { byId, el, fill, refill } from "/assets/dom.js";
import { keepFresh } from "/assets/live.js";
import { restoreScroll } from "/assets/place.js";
import { numbersSection } from "./numbers.js";
import { ownResults } from "./results.js";
import { endedTile, liveTile, noSaleTile } from "./tiles.js";
import { whoAmI } from "../me.js";
import { plainRefusal } from "../refusals.js";

/** @import { Game } from "/assets/api.js" */

rewordRefusals(plainRefusal);

const offers = el("div", { class: "tiles" });
const own = el("div", { class: "lotto-results" });
/** @type {API.Draw[] | undefined} */
let live;
/** The last draws to end while the page was open. @type {Game<API.LottoView>[]} */
let ended = [];

async function showOwn() {
  if (await whoAmI()) refill(own, await ownResults());
}

async function showDraws() {
  const now = await liveDraws();
  if (JSON.stringify(now) === JSON.stringify(live)) return;
  const gone = live?.filter((draw) => !now.some(({ id }) => id === draw.id)) ?? [];
  if (gone.length > 0) ended = await Promise.all(gone.map(({ id }) => /** @type {Promise<Game<API.LottoView>>} */ (get(`/games/${id}`))));
  live = now;
  refill(offers, ended.map(endedTile), now.map(liveTile), !now.some((draw) => draw.state === "open") && noSaleTile());
  if (gone.length > 0) await Promise.all([showOwn(), numbers.houseDrew()]);
}

const asked = new URLSearchParams(location.search);
const [numbers] = await Promise.all([numbersSection(asked), loadBoard("lotto"), showOwn(), keepFresh(showDraws, ["lotto"])]);
fill(byId("page"),
  el("div", { class: "row" }, el("h1", {}, "Draws"), el("a", { href: "/play/lotto" }, "Your own machine")),
  offers, own, numbers.element);
if (asked.has("white") || asked.has("until")) numbers.element.scrollIntoView();
restoreScroll();
