// An entrant's link, or a ticket's number. A link's label and salt stay in this browser, which finds their hash in the sealed list.

import { hashOfEntries, readEntries, weightOf, withoutWinner } from "/assets/games/raffle/entries.js";
import { fateOf, readGame } from "/assets/games/raffle/family.js";
import { clockLine, fateLine, raffleLink } from "/assets/games/raffle/words.js";
import { ifProblem } from "/assets/api.js";
import { el, fill, handleSubmit, labelled, oneAtATime, quoted, termList } from "/assets/dom.js";
import { hashOfText } from "/assets/fair.js";
import { count } from "/assets/format.js";
import { chanceInWords } from "./chance.js";

/** @import { Entry } from "/assets/games/raffle/entries.js" */
/** @import { Fate } from "/assets/games/raffle/family.js" */
/** @import { Child } from "/assets/dom.js" */
/** @typedef {{tone: "good" | "amber" | "bad" | "won", heading: string, body: Child[]}} Finding */

/**
 * @param {Finding["tone"]} tone
 * @param {string} heading
 * @param {Child[]} text
 * @returns {Finding}
 */
const finding = (tone, heading, ...text) => ({ tone, heading, body: [el("p", {}, ...text)] });

const askAgain = "Open the whole link, just as you were sent it, or ask the organiser to send it again.";

/** The list is fetched once, however often the link or the raffle changes. @type {{entries: Entry[], view: API.RaffleView} | undefined} */
let sealed;
/** For each redraw, the hash of its list that this browser has found to be right. @type {Map<string, string>} */
const redrawHashes = new Map();

/**
 * A redraw's list is worked out here and not fetched: it has to be the last one without its winners, and without the person who lost the prize.
 * @param {API.Raffle[]} line
 * @param {Entry[]} entries
 * @param {API.RaffleView["prizes_each"]} prizesEach
 */
async function redrawWithWrongList(line, entries, prizesEach) {
  /** @type {Map<string, (string | undefined)[]>} */
  const winnersOf = new Map();
  for (const raffle of line.filter(({ phase }) => phase !== "void")) {
    const loser = raffle.redraw && winnersOf.get(raffle.redraw.of)?.[raffle.redraw.prize - 1];
    entries = prizesEach ? entries.filter(({ who }) => who !== loser) : entries.map((entry, i) => ({ ...entry, number: i + 1 }));
    if (raffle.redraw && raffle.entries_hash && redrawHashes.get(raffle.id) !== raffle.entries_hash) {
      if (await hashOfEntries(entries) !== raffle.entries_hash) return raffle;
      redrawHashes.set(raffle.id, raffle.entries_hash);
    }
    winnersOf.set(raffle.id, raffle.winners.map(({ entry }) => entries.find(({ number }) => number === entry)?.who));
    for (const { entry } of raffle.winners) entries = withoutWinner(entries, entry, prizesEach);
  }
  return undefined;
}

/**
 * Writes rising numbers as "1-5, 9".
 * @param {number[]} numbers
 */
const inRuns = (numbers) => numbers.map((number, i) => {
  const [follows, goesOn] = [numbers[i - 1] === number - 1, numbers[i + 1] === number + 1];
  return follows ? (goesOn ? "" : `-${number}`) : `${i > 0 ? ", " : ""}${number}`;
}).join("");

/**
 * What became of one ticket. It has no chance in a redraw that its holder is left out of.
 * @param {API.Raffle[]} line
 * @param {number} ticket
 * @param {Fate} ofHolder
 * @param {API.RaffleView} view
 * @returns {Fate}
 */
function fateOfTicket(line, ticket, ofHolder, view) {
  const fate = fateOf(line, [ticket]);
  const isHolderOut = ofHolder.forfeited.length > 0 || (ofHolder.won.length > 0 && view.prizes_each === "one");
  return fate.awaited && isHolderOut ? { ...fate, state: "lost", awaited: undefined } : fate;
}

/**
 * @param {API.Raffle[]} line From the first raffle, whose list has every entry.
 * @param {{label?: string, salt?: string, ticket?: number}} sought
 * @returns {Promise<Finding>}
 */
async function lookUp(line, { label, salt, ticket }) {
  const [first] = line;
  if (!sealed) {
    const [{ entries, hash }, { view }] = await Promise.all([readEntries(first.id), readGame(first.id)]);
    if (hash !== first.entries_hash) {
      return finding("bad", "The list does not match its seal", "The list that this browser was sent hashes to ", el("code", {}, hash), ", and the raffle was sealed with ",
        el("code", {}, first.entries_hash), ", so it cannot confirm your entry. Reload the page. If this stays, download the proof and tell the organiser.");
    }
    sealed = { entries, view };
  }
  const { entries, view } = sealed;
  const who = label ? await hashOfText(`${salt}:${label}`) : entries.find(({ number }) => number === ticket)?.who;
  const own = entries.filter((entry) => entry.who === who), numbers = own.map(({ number }) => number);
  if (own.length === 0 && !label) return finding("bad", `Ticket ${ticket} is not in the sealed list`, "Check the number on your stub. If it is right, tell the organiser.");
  if (own.length === 0) {
    return finding("bad", "This link is not in the sealed list", "No entry matches ", quoted(label),
      ` with this link's code. Either the link was changed, or it is for another raffle, or the entry was left out. ${askAgain}`);
  }
  const wrongRedraw = await redrawWithWrongList(line, entries, view.prizes_each);
  if (wrongRedraw) {
    return finding("bad", "A redraw has the wrong list", `You are entry ${inRuns(numbers)}, but the list of `, raffleLink(wrongRedraw.id, "a redraw"),
      " is not that of all who had yet to win. Download its proof and tell the organiser.");
  }

  const weight = weightOf(own), ofHolder = fateOf(line, numbers);
  const fate = ticket === undefined ? ofHolder : fateOfTicket(line, ticket, ofHolder, view), { awaited } = fate;
  const isLosingStub = ticket !== undefined && fate.state === "lost";
  return {
    tone: fate.state === "won" ? "won" : fate.state === "void" || fate.state === "forfeited" ? "amber" : "good",
    heading: isLosingStub ? `Ticket ${ticket} did not win` : { waiting: "You are in the draw", won: "You won", lost: "No prize this time", forfeited: "Your prize was redrawn", void: "The raffle is void" }[fate.state],
    body: [
      awaited !== first && !isLosingStub && el("p", { class: "fate" }, fateLine(fate, line, view.prizes)),
      ticket !== undefined && ofHolder.won.map(({ prize, win }) => win?.number !== ticket &&
        el("p", {}, `Ticket ${win?.number}, which was sold under the same name, won `, quoted(view.prizes[prize - 1]), ".")),
      awaited && el("p", { class: "fate" }, clockLine(awaited, true)),
      termList([
        ["Raffle", el("bdi", {}, first.title)],
        ["Name", label && el("bdi", {}, label)],
        view.by_ticket ? [own.length === 1 ? "Ticket" : label ? "Tickets" : "All tickets", inRuns(numbers)] : ["Entry", `Number ${inRuns(numbers)} of ${count(entries.length)}`],
        ["Weight", !view.by_ticket && `${count(weight)} of ${count(weightOf(entries))}`],
        [first.phase === "sealed" ? "Chance" : "Chance was", [chanceInWords(entries, weight, view), line.length > 1 && " Redraws are not counted in this."]],
      ]),
      el("p", { class: "muted" }, "This browser found your entry in the list, and checked the list against its sealed hash. ",
        awaited ? "Keep this link: it will show whether you won." : label && fate.state === "won" && "Keep this link: it shows the organiser that the entry is yours."),
    ],
  };
}

/**
 * The digits of a number as a stub prints it, such as "400", "#400" or "Ticket No. 1,400".
 * @param {string} typed
 */
const ticketIn = (typed) => /^(?:ticket|stub|number|n[or°º]|[#.:\s])*(\d+|\d{1,3}(?:[, ]\d{3})+)[.\s]*$/i.exec(typed.normalize("NFKC"))?.[1].replace(/\D/g, "");

/**
 * A field in which someone with a stub looks their ticket up.
 * @param {() => void} forgetAnswer Is called as the number changes, so that no answer stands beside another's number.
 */
export function ticketFinder(forgetAnswer) {
  const number = el("input", { name: "ticket", inputmode: "numeric", required: true, autocomplete: "off", oninput: changed });
  function changed() {
    number.setCustomValidity(ticketIn(number.value) ? "" : "Give the number of one ticket, such as 400.");
    forgetAnswer();
  }
  const find = handleSubmit(() => (location.hash = `ticket=${ticketIn(number.value)}`));
  return el("form", { class: "row ticket-finder", onsubmit: find }, labelled("The number on your ticket", number), el("button", { "data-key": "find-ticket" }, "Check it"));
}

/**
 * @param {API.Raffle[]} line
 * @param {URLSearchParams} link
 * @returns {Promise<Finding>}
 */
async function judge(line, link) {
  // A chat may take a closing full stop or bracket into a link.
  const [label, salt] = [link.get("label"), /^[0-9a-f]{32}\b/.exec(link.get("salt") ?? "")?.[0]];
  const ticket = /^\d+/.exec(link.get("ticket") ?? "")?.[0];
  if (!ticket && (!label || !salt)) return finding("bad", "This link is cut short or damaged", `It has to have a name, and end in a code of 32 characters. ${askAgain}`);
  if (!line[0].entries_hash) {
    return line[0].phase === "void" ? finding("amber", "The raffle is void", "It was voided before its list was sealed, so nobody won.")
      : finding("amber", "The list is not sealed yet", "This page looks for your entry as soon as it is.");
  }
  return lookUp(line, ticket ? { ticket: Number(ticket) } : { label: label ?? "", salt })
    .catch(ifProblem((error) => finding("amber", "Your entry could not be checked", error.message, " Reload the page to try again.")));
}

/** The panel that answers the link in the page's address, whichever that is at the time. */
export function entrantPanel() {
  const node = el("section", { class: "panel stack", id: "entrant", "aria-live": "polite", hidden: true });
  /** @type {API.Raffle[]} */
  let line = [];
  let fragment = "";
  let shown = "";

  /** @param {Finding} found */
  function show({ tone, heading, body }) {
    node.dataset.tone = tone;
    fill(node, el("h2", {}, heading), ...body);
  }

  async function check() {
    const asked = fragment, state = JSON.stringify([fragment, line]);
    if (!asked || line.length === 0 || state === shown) return;
    const found = await judge(line, new URLSearchParams(asked));
    if (asked !== fragment) return;
    shown = state;
    show(found);
  }

  const checkInTurn = oneAtATime(check);

  function readAddress() {
    // The skip link's fragment is no entrant's.
    if (location.hash === "#main") return;
    fragment = location.hash.slice(1);
    shown = "";
    node.hidden = !fragment;
    show(finding("amber", "Looking for your entry…", "This browser is fetching the sealed list. A long one takes a moment."));
    checkInTurn();
  }
  addEventListener("hashchange", readAddress);
  readAddress();

  return {
    node,
    forget() {
      if (!location.hash) return;
      history.replaceState(history.state, "", location.pathname + location.search);
      readAddress();
    },
    /** @param {API.Raffle[]} now The first raffle, and its redraws. */
    update(now) {
      line = now;
      checkInTurn();
    },
  };
}
