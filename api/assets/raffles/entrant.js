// An entrant's link. Its label and salt stay in this browser, which finds their hash in the sealed list.

import { hashOfEntries, readEntries, weightOf } from "/assets/games/raffle/entries.js";
import { fateOf } from "/assets/games/raffle/family.js";
import { clockLine, fateLine, quoted, raffleLink } from "/assets/games/raffle/words.js";
import { get, ifProblem } from "/assets/api.js";
import { el, fill, termList } from "/assets/dom.js";
import { hashOfText } from "/assets/fair.js";
import { count } from "/assets/format.js";
import { chanceInWords } from "./chance.js";

/** @import { Game } from "/assets/api.js" */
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

/** The list is fetched once, however often the link or the raffle changes. @type {{entries: API.RaffleEntry[], prizes: string[]} | undefined} */
let sealed;
/** The ids of the redraws whose lists have been checked. @type {Set<string>} */
const checkedRedraws = new Set();

/**
 * A redraw's list is worked out here and not fetched: it has to be the last one without its winners.
 * @param {API.Raffle[]} line
 * @param {API.RaffleEntry[]} entries
 */
async function redrawWithWrongList(line, entries) {
  for (const raffle of line.filter(({ phase }) => phase !== "void")) {
    if (raffle.redraw && raffle.entries_hash && !checkedRedraws.has(raffle.id)) {
      if (await hashOfEntries(entries) !== raffle.entries_hash) return raffle;
      checkedRedraws.add(raffle.id);
    }
    const won = new Set(raffle.winners.map(({ entry }) => entry));
    entries = entries.filter((_, i) => !won.has(i + 1));
  }
  return undefined;
}

/**
 * @param {API.Raffle[]} line From the first raffle, whose list has every entry.
 * @param {string} label
 * @param {string} salt
 * @returns {Promise<Finding>}
 */
async function lookUp(line, label, salt) {
  const [first] = line;
  if (!sealed) {
    const [{ entries, hash }, { view }] = await Promise.all([readEntries(first.id), /** @type {Promise<Game<API.RaffleView>>} */ (get(`/games/${first.id}`))]);
    if (hash !== first.entries_hash) {
      return finding("bad", "The list does not match its seal", "The list that this browser was sent hashes to ", el("code", {}, hash), ", and the raffle was sealed with ",
        el("code", {}, first.entries_hash), ", so it cannot confirm your entry. Reload the page. If this stays, download the proof and tell the organiser.");
    }
    sealed = { entries, prizes: view.prizes };
  }
  const { entries, prizes } = sealed;
  const who = await hashOfText(`${salt}:${label}`);
  const number = 1 + entries.findIndex((entry) => entry.who === who);
  if (number === 0) {
    return finding("bad", "This link is not in the sealed list", "No entry matches ", quoted(label),
      ` with this link's code. Either the link was changed, or it is for another raffle, or the entry was left out. ${askAgain}`);
  }
  const wrongRedraw = await redrawWithWrongList(line, entries);
  if (wrongRedraw) {
    return finding("bad", "A redraw has the wrong list", `You are entry ${count(number)}, but the list of `, raffleLink(wrongRedraw.id, "a redraw"),
      " is not that of all who had yet to win. Download its proof and tell the organiser.");
  }

  const { weight } = entries[number - 1], fate = fateOf(line, number);
  const awaited = fate.state === "waiting";
  return {
    tone: fate.state === "won" ? "won" : fate.state === "void" || fate.state === "forfeited" ? "amber" : "good",
    heading: { waiting: "You are in the draw", won: "You won", lost: "No prize this time", forfeited: "Your prize was redrawn", void: "The raffle is void" }[fate.state],
    body: [
      !(awaited && fate.raffle === first) && el("p", { class: "fate" }, fateLine(fate, line, prizes)),
      awaited && el("p", { class: "fate" }, clockLine(fate.raffle, true)),
      termList([
        ["Raffle", el("bdi", {}, first.title)],
        ["Name", el("bdi", {}, label)],
        ["Entry", `Number ${count(number)} of ${count(entries.length)}`],
        ["Weight", `${count(weight)} of ${count(weightOf(entries))}`],
        [first.phase === "sealed" ? "Chance" : "Chance was", [chanceInWords(entries, weight, prizes.length), line.length > 1 && " Redraws are not counted in this."]],
      ]),
      el("p", { class: "muted" }, "This browser found your entry in the list, and checked the list against its sealed hash. ",
        awaited ? "Keep this link: it will show whether you won." : fate.state === "won" && "Keep this link: it shows the organiser that the entry is yours."),
    ],
  };
}

/**
 * @param {API.Raffle[]} line
 * @param {URLSearchParams} link
 * @returns {Promise<Finding>}
 */
async function judge(line, link) {
  // A chat may take a closing full stop or bracket into a link.
  const [label, salt] = [link.get("label"), /^[0-9a-f]{32}\b/.exec(link.get("salt") ?? "")?.[0]];
  if (!label || !salt) return finding("bad", "This link is cut short or damaged", `It has to have a name, and end in a code of 32 characters. ${askAgain}`);
  if (!line[0].entries_hash) {
    return line[0].phase === "void" ? finding("amber", "The raffle is void", "It was voided before its list was sealed, so nobody won.")
      : finding("amber", "The list is not sealed yet", "This page looks for your entry as soon as it is.");
  }
  return lookUp(line, label, salt)
    .catch(ifProblem((error) => finding("amber", "Your entry could not be checked", error.message, " Reload the page to try again.")));
}

/** The panel that answers the link in the page's address, whichever that is at the time. */
export function entrantPanel() {
  const node = el("section", { class: "panel stack", id: "entrant", "aria-live": "polite", hidden: true });
  /** @type {API.Raffle[]} */
  let line = [];
  let fragment = "";
  let shown = "";
  let checking = Promise.resolve();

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

  const checkInTurn = () => (checking = checking.then(check, check));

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
    /** @param {API.Raffle[]} now The first raffle, and its redraws. */
    update(now) {
      line = now;
      checkInTurn();
    },
  };
}
