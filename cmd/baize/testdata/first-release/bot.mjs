// Plays one shoe of Blackjack, then checks the revealed seed against the house's commitment.
// Usage: node examples/bot.mjs [http://127.0.0.1:8080]
import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{type: string, cents?: number}} Move */
/** @typedef {{hands: {total: number}[], active: number, net: number}} View */
/** @typedef {{id: string, over: boolean, view: View, moves: Move[], fairness: {client_seed: string, server_seed?: string}}} Game */

const server = process.argv[2] ?? "http://127.0.0.1:8080";
let token = "";

/**
 * Every try has the same key, so a move whose answer was lost is not made twice.
 * @template Answer
 * @param {string} path
 * @param {object} body
 * @returns {Promise<Answer>}
 */
async function post(path, body) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": randomUUID(), ...(token && { Authorization: `Bearer ${token}` }) };
  for (let tries = 1; ; tries++) {
    // The body is read here too, since a connection can be lost halfway through it.
    const reply = await fetch(`${server}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(30_000) })
      .then(async (r) => ({ status: r.status, text: await r.text(), wait: Number(r.headers.get("Retry-After")) }))
      .catch((error) => ({ status: 0, text: String(error.cause ?? error), wait: 0 }));
    if (reply.status === 200 || reply.status === 201) return JSON.parse(reply.text);
    if (tries === 6 || ![0, 429, 502, 503, 504].includes(reply.status)) throw new Error(`POST ${path}: ${reply.text}`);
    await sleep(reply.wait * 1000 || 100 * 2 ** tries);
  }
}

/**
 * Plays as the dealer does, for the lowest bet, and leaves if it cannot pay that.
 * @param {Game} game
 * @returns {Move}
 */
function choose({ view, moves }) {
  const wishes = ["decline", view.hands[view.active]?.total < 17 ? "hit" : "stand", "bet"];
  return wishes.map((type) => moves.find((move) => move.type === type)).find(Boolean) ?? { type: "leave" };
}

/** @type {{token: string, commitment: string}} */
const me = await post("/players", { name: "Example bot" });
token = me.token;

// The seed is made after the commitment is known, so the house cannot have picked the shuffle.
const seed = randomUUID();
/** @type {Game} */
let game = await post("/games", { kind: "blackjack", client_seed: seed, commitment: me.commitment });
while (!game.over) game = await post(`/games/${game.id}/moves`, choose(game));

const hash = createHash("sha256").update(game.fairness.server_seed ?? "", "hex").digest("hex");
if (hash !== me.commitment || game.fairness.client_seed !== seed) throw new Error("The seeds are not the ones agreed on.");
console.log(`The shoe ${game.id} is over. Net: ${(game.view.net / 100).toFixed(2)}.`);
console.log("The revealed seed matches the commitment.");
