// The public draws as they are sold and drawn, the player's own results, and each lottery's numbers.

import { get, rewordRefusals } from "/assets/api.js";
import { loadBoard } from "/assets/board.js";
import { liveDraws } from "/assets/games/lotto/live.js";
import { byId, el, fill, refill } from "/assets/dom.js";
import { poll, untilNextClose } from "/assets/poll.js";
import { numbersSection } from "./numbers.js";
import { ownResults } from "./results.js";
import { endedTile, liveTile, noSaleTile } from "./tiles.js";
import { whoAmI } from "../me.js";
import { plainRefusal } from "../refusals.js";

/** @import { Game } from "/assets/api.js" */

/** How long the page waits between reads: at the longest, and while a closed draw is being drawn. */
const [refreshMs, closingMs] = [10_000, 2000];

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

const nextWait = async () => Math.min(refreshMs, await untilNextClose(live ?? [], refreshMs, closingMs));

const asked = new URLSearchParams(location.search);
const [numbers] = await Promise.all([numbersSection(asked), loadBoard("lotto"), showOwn(), showDraws()]);
fill(byId("page"),
  el("div", { class: "row" }, el("h1", {}, "Draws"), el("a", { href: "/play/lotto" }, "Your own machine")),
  offers, own, numbers.element);
if (asked.has("white")) numbers.element.scrollIntoView();

await poll(() => showDraws().then(nextWait), { firstWaitMs: await nextWait() });
