// The end of a table's game: each player's result, and going on together to the next.

import { get, getEvents, Problem, randomHex, send } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { houseNow } from "/assets/clock.js";
import { el, fill } from "/assets/dom.js";
import { money, ordinal, signedMoney } from "/assets/format.js";
import { onListsChanged } from "/assets/live.js";
import { nameList, nameWithTag } from "/assets/names.js";
import { keepPlace } from "/assets/place.js";
import { scoreOf } from "/assets/scores.js";
import { actionButton } from "../actions.js";
import { savedSeeds, saveSeeds } from "../memory.js";
import { ownSeat } from "./live.js";
import { whyStopped } from "./news.js";

/** @import { Game } from "/assets/api.js" */

const pauseSeconds = 8;
/** Each seat goes a little after the one before, so that it sees the next game's commitment before it sends a seed. */
const staggerMs = 250;
/** A page that is loaded again this soon after the end still takes its player along. */
const reloadWithinMs = 2 * 60_000;

/** @param {Game} game */
const isForChips = ({ kind }) => catalog.find((listed) => listed.kind === kind)?.chips;

/**
 * @param {Game} game
 * @param {number} score
 */
const scoreIn = (game, score) => (isForChips(game) ? signedMoney(score) : scoreOf(game.kind, score));

/**
 * The viewer's place in a tournament, as in "2nd of 6", once they have one.
 * @param {Game} game
 */
export function ownPlace({ players = [], viewer }) {
  const place = players.find(({ player }) => player === viewer)?.place;
  return place && `${ordinal(place)} of ${players.filter((sitter) => sitter.place || sitter.seat).length}`;
}

/**
 * The viewer's own result in a finished game, as a sentence, if they have one.
 * @param {Game} game
 */
export function ownResult(game) {
  if (ownPlace(game) && game.result !== "voided") return `You finished ${ownPlace(game)}.`;
  const own = game.players?.find(({ player }) => player === game.viewer);
  const verb = new Map([["won", "won"], ["lost", "lost"], ["even", "broke even"]]).get(game.result ?? "");
  if (!own || !verb) return "";
  if (!isForChips(game)) return `You ${verb}: ${scoreIn(game, own.score)}.`;
  return own.score === 0 ? `You ${verb}.` : `You ${verb} ${money(Math.abs(own.score))}.`;
}

/**
 * Each player's score or, in a tournament that has places, their place.
 * @param {Game} game
 */
export function scoreList(game) {
  const { players = [], season } = game;
  const byPlaces = players.some(({ place }) => place);
  const listed = byPlaces ? players.filter(({ place, seat }) => place || seat).sort((a, b) => (a.place ?? 0) - (b.place ?? 0)) : players;
  const outcome = (/** @type {API.Sitter} */ { place, score }) => (place ? ordinal(place) : byPlaces ? "Still in" : scoreIn(game, score));
  return [
    el("ul", { class: "table-scores", "aria-label": byPlaces ? "Places" : "Scores" }, listed.map((sitter) =>
      el("li", {}, nameWithTag(sitter.name, sitter.player, sitter.bot), " ", el("strong", {}, outcome(sitter))))),
    season && el("p", {}, "The places count in ", el("a", { href: `/seasons/${season}` }, "the season"), "."),
  ];
}

/**
 * Follows finished games to the last of them, and gives the live one after it if there is one.
 * @param {string} id
 * @returns {Promise<{last: Game, live?: Game}>}
 */
async function latest(id) {
  let last = /** @type {Game} */ (await get(`/games/${id}`));
  while (last.followed_by) {
    const next = /** @type {Game} */ (await get(`/games/${last.followed_by}`));
    if (!next.over) return { last, live: next };
    last = next;
  }
  return { last };
}

/**
 * Sits the player down at the table's latest game, which they open if nobody has.
 * @param {string} id
 * @param {() => Promise<API.Player>} identify
 */
async function sitAtNext(id, identify) {
  const [{ last, live }, player] = [await latest(id), await identify()];
  if (live && ownSeat(live)) return live.id;
  const client_seed = randomHex();
  const next = /** @type {Game<unknown, {client_seed?: string}>} */ (await send("POST", `/games/${last.id}/next`, { client_seed, commitment: player.commitment }));
  const { commitment } = next.fairness;
  // Another tab or device may have got there first, with a seed of its own.
  if (!savedSeeds(next.id) && next.facts.some((fact) => fact.client_seed === client_seed)) {
    saveSeeds(next.id, { commitment, client_seed, player: player.id, late: commitment !== (live?.fairness ?? player).commitment });
  }
  return next.id;
}

/**
 * A player who sat at the game in this tab is taken along to the next, unless they stay behind.
 * @param {string} id
 * @param {() => Promise<API.Player>} identify
 */
export async function endPanel(id, identify) {
  const game = /** @type {Game} */ (await get(`/games/${id}`));
  const stopped = whyStopped((await getEvents(id, { from: game.version }))[0]);
  const seat = ownSeat(game);
  const said = el("p", { role: "status" });
  let counting = Boolean(history.state?.goesOn && seat && !stopped) && await houseNow() - Date.parse(game.at) < reloadWithinMs;
  let followed = Boolean(game.followed_by);

  async function goOn() {
    counting = false;
    try {
      const next = await sitAtNext(id, identify);
      keepPlace({ goesOn: false }); // so that Back can return here
      location.assign(`/tables/${next}`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(said, error.message);
      followed ||= error.code === "table_full";
      offer();
    }
  }

  async function watch() {
    const { last, live = last } = await latest(id);
    location.assign(`/tables/${live.id}`);
  }

  function stay() {
    counting = false;
    keepPlace({ goesOn: false });
    fill(said, "You are staying behind. You can still join the others.");
    offer();
    nextButton.focus();
  }

  const seconds = el("span", { class: "turn-clock", role: "timer" });
  const stayButton = el("button", { "data-key": "stay", onclick: stay }, "Stay behind");
  const nextButton = actionButton("", { class: "primary", "data-key": "next" }, goOn);
  const watchButton = actionButton("Watch the next game", { "data-key": "watch" }, watch);
  const choices = el("div", { class: "row" }, seconds, stayButton, nextButton, watchButton,
    el("a", { class: "button quiet", href: `/games/${id}` }, "Replay and check"));

  /** The buttons stay in the page, so that a press which is under way is not lost. */
  function offer() {
    seconds.hidden = stayButton.hidden = !counting;
    watchButton.hidden = counting || !followed;
    nextButton.textContent = counting ? "Go on now" : "Sit down at the next game";
  }

  /**
   * The countdown pauses in a hidden tab, so that nobody is seated at game after game in their absence.
   * @param {number} left
   */
  function countDown(left) {
    if (!counting) return;
    seconds.textContent = `${left} s`;
    if (left > 0) setTimeout(() => countDown(document.hidden ? left : left - 1), 1000);
    else setTimeout(() => counting && goOn(), ((seat ?? 1) - 1) * staggerMs);
  }

  async function lookForNext() {
    if (followed) return;
    followed = Boolean(/** @type {Game} */ (await get(`/games/${id}`)).followed_by);
    if (!followed || counting) return;
    fill(said, "The next game has been opened.");
    offer();
  }

  if (counting) fill(said, `You go on to the next game in ${pauseSeconds} seconds, unless you stay behind.`);
  offer();
  countDown(pauseSeconds);
  onListsChanged(["tables"], lookForNext);
  return el("section", { class: "panel stack", id: "table-end", tabindex: -1, "aria-labelledby": "table-end-title" },
    el("h2", { id: "table-end-title" }, "This game is over. ", ownResult(game)),
    stopped && el("p", { class: "amber", id: "ending" }, stopped), scoreList(game), said, choices);
}

/**
 * Whether nobody has done more than sit down.
 * @param {Game} game
 */
export const onlySat = ({ version, players = [] }) => version <= players.length;

/**
 * How the last game went, and who from it has not sat down yet.
 * @param {Game} game
 * @param {Game} last
 */
export function arrivals(game, last) {
  const missing = (last.players ?? []).filter((sitter) => sitter.seat && !game.players?.some(({ player }) => player === sitter.player));
  return [
    el("a", { href: `/games/${last.id}` }, "The last game"), " is over. ", ownResult(last), " ",
    missing.length === 0 ? "Everyone has come along." : el("span", { class: "amber" }, "Still to come: ", nameList(missing), ".",
      onlySat(game) && " Wait for them, and their seeds are in the shuffle too."),
  ];
}
