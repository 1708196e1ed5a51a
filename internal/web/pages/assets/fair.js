// The fairness scheme, written a second time for the browser, so that a check here does not rest on
// the server's word. docs/log-format.md defines it.

import { hex } from "./api.js";
import { hmac, sha256 } from "./noble-hashes/hashes.js";

/** @param {string} text In hex. */
const bytesOf = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/**
 * The SHA-256, in hex, of bytes given in hex: a seed's commitment, or a beacon signature's randomness.
 * @param {string} text
 */
export const hashOfHex = async (text) => hex(sha256(bytesOf(text)));

/**
 * The SHA-256, in hex, of a text in UTF-8.
 * @param {string} text
 */
export const hashOfText = async (text) => hex(sha256(new TextEncoder().encode(text)));

/**
 * The seed that decides a draw: the beacon's randomness, the server seed hashed with the room's dice, or the server seed alone.
 * @param {{line?: string} | undefined} event The draw, raw, since only its line has the beacon's signature or the dice.
 * @param {string} serverSeed
 * @param {{beacon_round?: number, room?: boolean, dice?: string}} view
 */
export function drawSeed(event, serverSeed, view) {
  const { beacon, dice } = JSON.parse(event?.line ?? "{}");
  if (view.beacon_round) return hashOfHex(beacon?.signature ?? "");
  return view.room || view.dice ? hashOfText(`${serverSeed}:${dice}`) : serverSeed;
}

/**
 * The next number below n, with none more likely than another.
 * @param {AsyncGenerator<number, never>} numbers
 * @param {number} n
 */
async function nextBelow(numbers, n) {
  let u;
  do u = (await numbers.next()).value;
  while (u >= 2 ** 32 - (2 ** 32 % n));
  return u % n;
}

/** The chance that a server seed and a client seed give. */
export class Chance {
  /**
   * @param {string} serverSeed In hex.
   * @param {string} clientSeed
   */
  constructor(serverSeed, clientSeed) {
    this.serverSeed = serverSeed;
    this.clientSeed = clientSeed;
    this.key = bytesOf(serverSeed);
  }

  /**
   * The same server seed's chance with another client seed, such as a table's.
   * @param {string} clientSeed
   */
  for(clientSeed) {
    return new Chance(this.serverSeed, clientSeed);
  }

  /**
   * @param {string} label
   * @returns {AsyncGenerator<number, never>}
   */
  async *numbers(label) {
    for (let i = 0; ; i++) {
      const message = new TextEncoder().encode(`${this.clientSeed}:${label}:${i}`);
      const block = new DataView(hmac(sha256, this.key, message).buffer);
      for (let at = 0; at < block.byteLength; at += 4) yield block.getUint32(at);
    }
  }

  /**
   * @param {string} label
   * @param {number} n
   */
  below(label, n) {
    return nextBelow(this.numbers(label), n);
  }

  /**
   * The first places of the labelled shuffle of 0 to n-1. Place 0 is below(n).
   * @param {string} label
   * @param {number} n
   * @param {number} [places]
   */
  async shuffle(label, n, places = n) {
    const values = Array.from({ length: n }, (_, i) => i);
    const numbers = this.numbers(label);
    for (let i = 0; i < Math.min(places, n - 1); i++) {
      const other = i + await nextBelow(numbers, n - i);
      [values[i], values[other]] = [values[other], values[i]];
    }
    return values.slice(0, places);
  }

  /**
   * The cards in dealing order.
   * @param {number} decks
   */
  async deck(decks) {
    return (await this.shuffle("deck", 52 * decks)).map((value) => "A23456789TJQK"[value % 13] + "CDHS"[Math.floor((value % 52) / 13)]);
  }
}
