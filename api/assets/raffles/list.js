// Lists of raffles, for the lobby, the page of raffles and each raffle's own.

import { clockLine, quoted, voidLine } from "/assets/games/raffle/words.js";
import { get } from "/assets/api.js";
import { el, loadStyles, refill } from "/assets/dom.js";
import { entryCount, several, when } from "/assets/format.js";
import { pollChanges, untilNextClose, usualWaitMs } from "/assets/poll.js";
import { onChangeInOtherTab } from "../other-tabs.js";

/** @import { List } from "/assets/api.js" */

await loadStyles("/assets/play/raffles/raffles.css");

const mostInLobby = 5;

/** @param {API.Raffle} raffle */
function row(raffle) {
  const { id, title, phase, prizes, entries, redraw, entered } = raffle;
  const mayEnter = phase === "open" && !entered;
  return el("li", {}, el("a", { href: `/raffles/${id}`, "data-key": id },
    el("span", {},
      el("strong", {}, el("bdi", {}, title)), " ",
      redraw && el("span", { class: "badge" }, "Redraw"), " ", phase === "void" && el("span", { class: "badge amber" }, "Void"),
      el("small", { class: "muted" }, raffle.void ? when(raffle.void.at) : clockLine(raffle, true), ` · ${several(prizes, "prize")} · ${entryCount(entries)}`,
        entered && " · You entered"),
      redraw && el("small", {}, redraw.of === redraw.first ? `Prize ${redraw.prize} again: ` : "An earlier redraw's prize again: ", quoted(redraw.reason)),
      raffle.void && el("small", {}, voidLine(raffle.void))),
    el("span", { class: mayEnter ? "button primary" : "button" }, raffle.over ? "Result" : mayEnter ? "Enter" : "Watch")));
}

/** @param {API.Raffle[]} raffles */
export const raffleList = (raffles) => el("ul", { class: "table-list" }, raffles.map(row));

/**
 * Calls a function with some raffles, now and whenever they change. Even those that are over may gain a redraw.
 * @param {() => Promise<API.Raffle[]>} read
 * @param {(raffles: API.Raffle[]) => unknown} show
 * @param {string} [streamed] The id of a raffle whose stream the page follows, so that its close needs no polling.
 * @returns {Promise<() => Promise<void>>} Reads at once.
 */
export async function followRaffles(read, show, streamed) {
  const readNow = await pollChanges(read, show, async (raffles) => {
    const awaited = raffles.filter(({ id, over }) => id !== streamed && !over);
    return Math.min(usualWaitMs, await untilNextClose(awaited.map(({ phase, closes_at, draws_at }) => ({ closes_at: phase === "open" ? closes_at : draws_at }))));
  });
  onChangeInOtherTab(readNow);
  return readNow;
}

/** The lobby's panel of raffles. With none to be drawn it shows the last raffle, and in a house that has had none, nothing. */
export async function lobbyPart() {
  const node = el("section", { class: "panel", id: "raffles", hidden: true });
  async function read() {
    const { items } = /** @type {List<API.Raffle>} */ (await get("/raffles", { open: true, limit: mostInLobby }));
    return items.length > 0 ? items : /** @type {List<API.Raffle>} */ (await get("/raffles", { limit: 1 })).items;
  }
  await followRaffles(read, (raffles) => {
    node.hidden = raffles.length === 0;
    refill(node, el("div", { class: "row" }, el("h2", {}, "Raffles"), el("a", { href: "/raffles", "data-key": "all-raffles" }, "All raffles")), raffleList(raffles));
  });
  return node;
}
