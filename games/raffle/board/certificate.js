// A raffle on one printable page, for a committee's records.

import { get, prefix } from "/assets/api.js";
import { dataTable, el, loadStyles, quoted, termList } from "/assets/dom.js";
import { count, several } from "/assets/format.js";
import { firstPrize, holdingsOf, readNearby } from "./family.js";
import { called, chanceLine, familyChanceLine, fingerprint, leftOutLine, numberLine, prizesEachLine, sizeLine, voidLine } from "./words.js";

/** @import { Holding, Win } from "./family.js" */
/** @typedef {API.Raffle & {winners: {label?: string}[]}} Labelled Only the organiser's copy is given labels. */

/** More nearby raffles than this are counted, and more prizes than this are set in two columns. */
const [mostNearby, mostInOneColumn] = [8, 16];

/** The room inside the margins of the shorter paper, which is US Letter, less a little for rounding. */
const pageHeightPx = (254 / 25.4) * 96;
/** The sizes of type that are tried, in points. */
const typeSizes = [9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6];

// A certificate is printed in the largest type with which it fits one page. If none does, it takes more pages in the usual type.
addEventListener("beforeprint", () => {
  const sheet = document.querySelector(".certificate");
  if (!(sheet instanceof HTMLElement)) return;
  const setSize = (/** @type {number} */ points) => sheet.style.setProperty("--print-size", `${points}pt`);
  sheet.classList.add("on-paper");
  for (const points of typeSizes) {
    setSize(points);
    if (sheet.offsetHeight <= pageHeightPx) return;
  }
  setSize(typeSizes[0]);
});
addEventListener("afterprint", () => document.querySelector(".certificate")?.classList.remove("on-paper"));

/**
 * Paper has the house's time zone, as the committee's report has, whichever device prints it.
 * @param {string} time
 * @param {API.House} house
 */
const withZone = (time, house) => new Date(time).toLocaleString(undefined, { dateStyle: "long", timeStyle: "long", timeZone: house.time_zone });

/**
 * @param {API.RaffleView} view
 * @param {Win<Labelled>} win
 */
const winnerLine = (view, { number, winner }) =>
  [el("strong", {}, called(view, number)), "label" in winner && winner.label && [", ", el("bdi", {}, winner.label)]].flat();

/**
 * @param {API.RaffleView} view
 * @param {Holding<Labelled>[]} holdings
 */
function winnersTables(view, holdings) {
  const rows = view.prizes.map((text, i) => ({ text, place: i + 1, holding: holdings[i] }));
  const half = rows.length > mostInOneColumn ? Math.ceil(rows.length / 2) : rows.length;
  return el("div", { class: "winners" }, [rows.slice(0, half), rows.slice(half)].map((some) => some.length > 0 && dataTable([
    ["Prize", ({ place, text }) => [`${place}. `, el("bdi", {}, text)]],
    ["Winner", ({ holding }) => (holding?.win ? [...winnerLine(view, holding.win), holding.forfeits.length > 0 && " (redrawn)"] : holding ? "Being redrawn" : "Nobody")],
  ], some)));
}

/**
 * @param {Labelled[]} family
 * @param {API.RaffleView} view
 * @param {API.Verdict[]} verdicts
 * @param {API.House} house
 */
function redrawList(family, view, verdicts, house) {
  const forfeits = holdingsOf(family).flatMap((holding) => holding.forfeits);
  return el("ol", {}, family.map((raffle, i) => {
    const taken = forfeits.find(({ redraw }) => redraw === raffle);
    const won = holdingsOf(family.slice(0, i + 1)).find(({ win }) => win?.raffle === raffle)?.win;
    return raffle.redraw && el("li", {}, `Prize ${firstPrize(family, raffle.redraw)}, ${withZone(raffle.drawn_at ?? raffle.opened_at, house)}: `, quoted(raffle.redraw.reason), ". ",
      taken ? ["Taken from ", ...winnerLine(view, taken), ". "] : ["It had no winner, so the prize stayed where it was. ", ...voidLine(raffle.void), " "],
      won && ["Won by ", ...winnerLine(view, won), `. ${chanceLine(raffle)}. `],
      verdicts[i].fingerprint && ["Proof: ", fingerprint(verdicts[i].fingerprint ?? "")]);
  }));
}

/**
 * @param {Labelled[]} family
 * @param {API.RaffleView} view The first raffle's.
 * @param {string} link The first raffle's public page.
 */
export async function certificate(family, view, link) {
  const [first] = family;
  const back = el("a", { class: "button", href: location.pathname.replace(/\/certificate$/, "") }, "Back to the raffle");
  if (!first.over) return [el("h1", {}, "Certificate"), el("p", { class: "panel" }, "This raffle has a certificate once it is drawn."), el("div", { class: "row" }, back)];
  const [nearby, verdicts, house] = await Promise.all([
    readNearby(first.id), Promise.all(family.map(({ id }) => /** @type {Promise<API.Verdict>} */ (get(`/games/${id}/audit`)))),
    /** @type {Promise<API.House>} */ (get("/house")), loadStyles("/assets/games/raffle/certificate.css"),
  ]);
  const [verdict] = verdicts, hasNames = first.winners.some((winner) => "label" in winner);
  const others = nearby.slice(0, mostNearby).map(({ number, title, phase, list_mark: mark }) =>
    `${number ? `no. ${number}, ` : ""}“${title}”${phase === "void" ? " (void)" : ""}${mark && mark === first.list_mark ? " (the same people)" : ""}`);
  if (nearby.length > mostNearby) others.push(`and ${count(nearby.length - mostNearby)} more`);
  return [
    el("div", { class: "row" }, el("button", { class: "primary", "data-key": "print", onclick: () => print() }, "Print"), back),
    el("article", { class: "certificate" },
      el("header", {},
        el("p", {}, house.name && [el("bdi", {}, house.name), " · "], `${numberLine(first)} · ${hasNames ? "Organiser's copy, with names" : "Public copy"}`),
        el("h1", {}, el("bdi", {}, first.title))),
      verdicts.some(({ ok }) => !ok) && el("p", { role: "alert" }, el("strong", {}, "This raffle fails its check. Do not rely on this page.")),
      termList([
        first.void ? ["Void", [withZone(first.void.at, house), ". ", ...voidLine(first.void)]] : ["Drawn", withZone(first.drawn_at ?? first.draws_at, house)],
        ["Entries", [sizeLine(view), view.total_weight > view.entries && `, with ${several(view.total_weight, "chance")} in all`, `. ${prizesEachLine(view)}.`,
          view.left_out && ` ${leftOutLine(view.left_out)}`]],
        ["Sealed list", first.entries_hash && fingerprint(first.entries_hash)],
        ["Chance", !first.void && [`${familyChanceLine(family)}. `, verdict.assurance_detail]],
        ["Within a day", others.join("; ") || "No other raffle was opened."],
        ["Proof's fingerprint", verdict.fingerprint && fingerprint(verdict.fingerprint)],
      ]),
      el("h2", {}, "Winners"), winnersTables(view, holdingsOf(family)),
      el("h2", {}, "Redraws"), family.length > 1 ? redrawList(family, view, verdicts, house) : el("p", {}, "None."),
      el("footer", {},
        el("div", {}, el("h2", {}, "How to check it"),
          el("p", {}, "Open ", el("a", { href: link }, link), " and download the proof. Drop it on verify.html, or run baize-verify on it; both come with Baize, " +
            "and need no server. They draw the winners again, list every redraw, and must give the fingerprint above."),
          el("p", {}, `As it stood on ${withZone(house.time, house)}. That page shows any later redraw.`)),
        el("img", { src: `${prefix}/raffles/${first.id}/qr.png`, alt: "A QR code of that address" }))),
  ];
}
