// Lists of raffles, for the lobby, the page of raffles and each raffle's own.

import { clockLine, sizeLine, voidLine } from "/assets/games/raffle/words.js";
import { el, loadStyles, quoted } from "/assets/dom.js";
import { several, when } from "/assets/format.js";

await loadStyles("/assets/play/raffles/raffles.css");

/**
 * @param {API.Raffle} raffle
 * @param {string} [mark] That of a list to compare it with.
 */
function row(raffle, mark) {
  const { id, number, title, phase, prizes, redraw, entered } = raffle;
  const mayEnter = phase === "open" && !entered;
  return el("li", {}, el("a", { href: `/raffles/${id}`, "data-key": id },
    el("span", {},
      el("strong", {}, number && `No. ${number}: `, el("bdi", {}, title)), " ",
      mark && mark === raffle.list_mark && el("span", { class: "badge amber" }, "The same people"), " ",
      redraw && el("span", { class: "badge" }, "Redraw"), " ", phase === "void" && el("span", { class: "badge amber" }, "Void"),
      el("small", { class: "muted" }, raffle.void ? when(raffle.void.at) : clockLine(raffle, true), ` · ${several(prizes, "prize")} · ${sizeLine(raffle)}`,
        entered && " · You entered"),
      redraw && el("small", {}, redraw.of === redraw.first ? `Prize ${redraw.prize} again: ` : "An earlier redraw's prize again: ", quoted(redraw.reason)),
      raffle.void && el("small", {}, voidLine(raffle.void))),
    el("span", { class: mayEnter ? "button primary" : "button" }, raffle.over ? "Result" : mayEnter ? "Enter" : "Watch")));
}

/**
 * @param {API.Raffle[]} raffles
 * @param {string} [mark] Those whose lists have it are pointed out.
 */
export const raffleList = (raffles, mark) => el("ul", { class: "table-list" }, raffles.map((raffle) => row(raffle, mark)));

/**
 * The lobby's panel of raffles. With none to be drawn it shows the last raffle, and in a house that has had none, nothing.
 * @param {API.Lobby} lobby
 */
export const lobbyPart = ({ raffles }) => raffles.length > 0 && el("section", { class: "panel", id: "raffles", "data-past": raffles[0].over },
  el("div", { class: "row" }, el("h2", {}, "Raffles"), el("a", { href: "/raffles", "data-key": "all-raffles" }, "All raffles")), raffleList(raffles));
