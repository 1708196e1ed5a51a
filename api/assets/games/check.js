// "Check this game": the browser derives the shuffle for itself, and compares the seeds with those that it saved before play.

import { eachEvent, getEvents } from "/assets/api.js";
import { getAssurance } from "/assets/assurance.js";
import { boardModule } from "/assets/board.js";
import { isSealed } from "/assets/catalog.js";
import { Chance, hashOfHex } from "/assets/fair.js";
import { count, several, words } from "/assets/format.js";
import { savedSeeds, sentSeeds } from "../memory.js";
import { practiceOf } from "./practice.js";
import { Mismatch, SealedDeals, sealedLimits } from "../tables/sealed.js";
import { checkOwnSeed } from "../tables/seeds.js";

/** @import { Frame, Game, GameEvent } from "/assets/api.js" */
/**
 * One line of the result. `ok` is left out where nothing could be shown either way.
 * @typedef {{ok?: boolean, text: string}} Finding
 */

const serversWord = "That is the server's word, since this browser does not check the beacon's signature. The downloaded proof shows it.";

/** @param {Game} game */
export const isPublic = (game) => !game.player && !game.players;

/**
 * @param {Game} game One that is over, or has sealed decks.
 * @returns {Promise<Finding[]>}
 */
export async function checkGame(game) {
  if (isSealed(game.kind)) return checkSealedDecks(game);
  const { commitment, client_seed, server_seed = "" } = game.fairness;
  const saved = savedSeeds(game.id);
  const hash = await hashOfHex(server_seed);
  const frames = /** @type {GameEvent<never>[]} */ (isPublic(game) ? [] : await getEvents(game.id));
  /** @type {Finding[]} */
  const findings = saved
    ? [
      judge(hash === saved.commitment, "The revealed seed hashes to the commitment that this browser saved before play.",
        `The revealed seed hashes to ${hash}, and this browser was promised ${saved.commitment}.`),
      game.players ? await checkOwnSeed(frames, saved) : judge(client_seed === saved.client_seed,
        game.contest
          ? "The shuffle used the client seed that the contest showed before play. The house picked it, for every entry alike."
          : "The shuffle used the seed that this browser picked, so the house could not choose it.",
        `The game has the client seed ${client_seed}, and this browser ${game.contest ? "was shown" : "sent"} ${saved.client_seed}.`),
    ]
    : [
      judge(hash === commitment, "The revealed seed hashes to the game's commitment.", `The revealed seed hashes to ${hash}, not to the commitment.`),
      { text: isPublic(game) ? "This browser cannot show when the commitment was made, or when the list was sealed."
        : "This browser saved no commitment before this game, so it cannot show when that was made, or who picked the client seed." },
    ];
  if (saved?.late) findings.push({ text: "Another player opened this game as you went on to it, so this browser saw its commitment only after sending its seed." });
  findings.push(await checkDealing(game, new Chance(server_seed, client_seed), frames));
  const given = isPublic(game) && game.result !== "voided" && await getAssurance(game.id);
  if (given) findings.push({ text: ["beacon", "witnessed"].includes(given.assurance) ? `${given.detail} ${serversWord}` : given.detail });
  return findings;
}

/**
 * Checks every hand so far, with the viewer's own cards.
 * @param {Game} game
 * @returns {Promise<Finding[]>}
 */
async function checkSealedDecks({ id, kind, viewer = "", fairness }) {
  const deals = new SealedDeals(savedSeeds(id)?.commitment ?? fairness.commitment, (await boardModule(kind)).sealedDeck, sentSeeds(id));
  /** What was found in each hand. @type {{cards: number, hasOwnSeed: boolean}[]} */
  const hands = [];
  try {
    for await (const frame of eachEvent(id, { views: true })) {
      await deals.hear(frame);
      const found = await deals.check(/** @type {Frame} */ (frame), viewer);
      if (found) hands[found.hand - 1] = found;
    }
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    return [{ ok: false, text: error.message }];
  }
  if (hands.length === 0) return [{ text: "No hand has been dealt yet." }];
  const cards = hands.reduce((sum, hand) => sum + hand.cards, 0), seeded = hands.filter((hand) => hand.hasOwnSeed).length;
  return [
    { ok: true, text: `You were shown ${several(cards, "card")} in ${several(hands.length, "hand")}. Each fits its sealed deck, at the place that the players' seeds give.` },
    seeded > 0 && { ok: true, text: `In ${several(seeded, "hand")}, the shuffle has a seed that this browser sent after it had seen the sealed deck.` },
    seeded < hands.length && { text: `For ${count(hands.length - seeded)} of the hands, this browser has no record of seeing the deck and then sending a seed. It cannot show that those decks were sealed first.` },
    { text: sealedLimits },
  ].filter((finding) => finding !== false);
}

/**
 * @param {boolean} ok
 * @param {string} good
 * @param {string} bad
 */
const judge = (ok, good, bad) => ({ ok, text: ok ? good : bad });

/**
 * @param {Game} game
 * @param {Chance} chance
 * @param {GameEvent<never>[]} frames
 * @returns {Promise<Finding>}
 */
async function checkDealing(game, chance, frames) {
  const { derive } = await boardModule(game.kind);
  if ((await practiceOf(game.id))?.deck) return { text: "This practice game stacked its deck, so there is no shuffle to derive." };
  if (!derive) return { text: "This page cannot derive this kind of game. You can download the proof, and check it with the Baize program." };
  const { what, shown, derived } = await derive(chance, /** @type {never} */ (game), frames);
  const at = Array.from({ length: Math.max(shown.length, derived.length) }).findIndex((_, i) => shown[i] !== derived[i]);
  if (shown.length + derived.length === 0) return { text: "Nothing in this game was left to chance." };
  const agreement = shown.length === 1 ? "the result is the one shown. It is" : `all ${shown.length} are the ones shown. They are`;
  return judge(at < 0,
    `${words(what)}: derived here from ${sourcesOf(game)}, ${agreement} ${derived.slice(0, 12).join(", ")}${shown.length > 12 ? "…" : "."}`,
    `${words(what)}: number ${at + 1} was shown as ${shown[at] ?? "nothing"}, and ${sourcesOf(game)} give ${derived[at] ?? "nothing"}.`);
}

/**
 * What a game's outcome follows from.
 * @param {Game} game
 */
function sourcesOf(game) {
  if (!isPublic(game)) return "the two seeds";
  const { beacon_round: round, room, dice } = /** @type {{beacon_round?: number, room?: boolean, dice?: string}} */ (game.view);
  if (round) return "the sealed list and the beacon's round";
  return room || dice ? "the sealed list, the seed and the dice" : "the sealed list and the seed";
}
