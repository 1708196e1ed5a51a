// What anyone can take away from a raffle, and how to check it.

import { fingerprint } from "/assets/games/raffle/words.js";
import { prefix } from "/assets/api.js";
import { el } from "/assets/dom.js";

/** @import { Game } from "/assets/api.js" */

/** @param {Game<API.RaffleView>} game */
export const proofParts = ({ id, over, view }) => [
  el("h2", {}, "Check it yourself"),
  view.entries_hash
    ? el("p", {}, "The list has no names. It was sealed before the draw with this fingerprint (SHA-256), on which the winners depend: ", fingerprint(view.entries_hash))
    : el("p", {}, over ? "Its list was never sealed." : "Once the list is sealed, its hash is shown here and anyone can download it."),
  el("div", { class: "row" },
    el("a", { class: "button", "data-key": "replay", href: `/games/${id}` }, over ? "Replay and check" : "Replay"),
    over && el("a", { class: "button", "data-key": "certificate", href: `/raffles/${id}/certificate` }, "Certificate"),
    el("a", { class: "button", "data-key": "proof", href: `${prefix}/games/${id}/proof`, download: true }, over ? "Download the proof" : "Download the proof so far"),
    view.entries_hash && el("a", { class: "button", "data-key": "sealed-list", href: `${prefix}/raffles/${id}/entries`, download: `${id}-entries.txt` }, "Download the sealed list")),
  el("p", { class: "muted" }, "To check the proof without this server, drop it on ", el("code", {}, "verify.html"), ", or run ", el("code", {}, "baize-verify FILE"),
    ". Both come with Baize's release. They check the house's signature and the list, and draw the winners again."),
];
