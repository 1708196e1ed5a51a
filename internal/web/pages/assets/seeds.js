// The seeds of a game or a contest, as rows of a term list.

import { el } from "./dom.js";

/**
 * @param {API.Fairness} seeds
 * @param {{contest?: boolean, table?: boolean, sealed?: boolean}} whose
 */
export const seedRows = ({ commitment, client_seed, server_seed }, { contest, table, sealed }) => [
  ["Commitment", el("code", {}, commitment)],
  ...(sealed ? [["Decks", "Each is sealed before the players' seeds shuffle it. Every card that is shown is proved, and no other is ever disclosed."]] : [
    [table ? "Opener's seed" : "Client seed", client_seed && el("code", {}, client_seed)],
    ["Server seed", server_seed ? el("code", {}, server_seed) : `Secret until ${contest ? "the contest closes" : "the game is over"}.`],
  ]),
];
