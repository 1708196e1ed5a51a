// A period as charts: players, games and chips over time, and each game's edge beside what chance allows.

import { kindTitle } from "/assets/catalog.js";
import { el, svg } from "/assets/dom.js";
import { count, day, money, several } from "/assets/format.js";
import { variantInWords } from "/assets/scores.js";

/** @import { Figures } from "./period.js" */
/** @typedef {[field: "players" | "new_players" | "games" | "wagered" | "net", label: string]} Series */

/** @param {number} share */
export const percent = (share) => `${share.toFixed(2).replace("-", "−")}%`;

/** It is drawn as the bars are, so that it prints wherever they do. */
const swatch = () => svg("svg", { viewBox: "0 0 1 1", "aria-hidden": true }, svg("rect", { width: 1, height: 1 }));

/**
 * Bars over time. A second series is drawn narrower, in front of the first.
 * @param {string} title
 * @param {API.ReportLine[]} lines
 * @param {Series[]} series
 * @param {(value: number) => string} inWords
 */
function barChart(title, lines, series, inWords) {
  const values = lines.flatMap((line) => series.map(([field]) => line[field]));
  const top = Math.max(0, ...values), bottom = Math.min(0, ...values);
  const heightOf = (/** @type {number} */ value) => 100 * (top - value) / (top - bottom) || (top === bottom ? 100 : 0);
  const bars = lines.map((line, i) => svg("g", {},
    svg("title", {}, `${day(line.from)}${line.to === line.from ? "" : ` to ${day(line.to)}`}: `, series.map(([field, label]) => `${label} ${inWords(line[field])}`).join(", ")),
    svg("rect", { class: "slot", x: i, y: 0, width: 1, height: 100 }),
    series.map(([field], layer) => svg("rect", {
      class: `series-${layer}`, x: i + [0.1, 0.3][layer], width: [0.8, 0.4][layer],
      y: heightOf(Math.max(line[field], 0)), height: Math.abs(heightOf(line[field]) - heightOf(0)),
    }))));
  return el("figure", { class: "chart" },
    el("figcaption", {}, el("strong", {}, title), series.map(([, label], layer) => [" ", el("span", { class: `key series-${layer}` }, swatch(), label)])),
    el("div", { class: "scale muted" }, el("span", {}, inWords(top)), el("span", {}, inWords(bottom))),
    svg("svg", { viewBox: `0 0 ${lines.length} 100`, preserveAspectRatio: "none", role: "img", "aria-label": `${title} over time, from ${inWords(bottom)} to ${inWords(top)}` },
      bars, svg("line", { x1: 0, x2: lines.length, y1: heightOf(0), y2: heightOf(0) })),
    el("div", { class: "dates muted" }, el("span", {}, day(lines[0].from)), el("span", {}, day(lines[lines.length - 1].to))));
}

/** @param {Figures} figures */
export const timeCharts = ({ lines, by }) => el("div", { class: "charts" },
  barChart(`Players a ${by}`, lines, [["players", "played"], ["new_players", "for the first time"]], count),
  barChart(`Games a ${by}`, lines, [["games", "begun"]], count),
  barChart(`Chips a ${by}`, lines, [["wagered", "staked"], ["net", "won or lost"]], money));

/**
 * Where an edge lies against the band that chance allows, if it has a band.
 * @param {API.Edge} edge
 */
export function placeInBand({ edge_pct: actual, expected_pct: expected, band_pct: band }) {
  if (expected === undefined || band === undefined) return undefined;
  return actual < expected - band ? "below" : actual > expected + band ? "above" : "within";
}

/** @param {API.Edge} edge */
function edgeChart(edge) {
  const { kind, variant, games, edge_pct: actual, expected_pct: expected, band_pct: band } = edge;
  const name = el("strong", {}, kindTitle(kind), " ", el("span", { class: "muted" }, variant && variantInWords(kind, variant)));
  const kept = `It was ${percent(actual)} in ${several(games, "game")}`;
  if (expected === undefined || band === undefined) {
    return el("div", { class: "edge" }, name, el("p", {}, kept, expected === undefined ? "." : `, against ${percent(expected)} in the long run. That is too few to judge.`));
  }
  const low = expected - band, high = expected + band, reach = 1.15 * Math.max(band, Math.abs(actual - expected), 0.01);
  const place = (/** @type {number} */ share) => `${50 + 50 * (share - expected) / reach}%`;
  const verdict = placeInBand(edge);
  return el("div", { class: "edge" }, name,
    svg("svg", { "aria-hidden": true },
      svg("rect", { class: "band", x: place(low), width: `${100 * band / reach}%`, y: 4, height: 16, rx: 4 }),
      svg("line", { x1: "50%", x2: "50%", y1: 0, y2: 24 }),
      svg("circle", { class: verdict, cx: place(actual), cy: 12, r: 6 })),
    el("p", {}, `${kept}, which is ${verdict} the ${percent(low)} to ${percent(high)} that chance allows around ${percent(expected)}.`));
}

/** @param {Figures} figures */
export const edgeCharts = ({ edges }) => edges.length > 0 && [
  el("h3", {}, "The house’s edge"),
  el("div", { class: "charts" }, edges.map(edgeChart)),
  el("p", { class: "muted footnote" }, "The edge is what players lost, as a share of what they wagered in the games that ended. The band is three standard errors ",
    "around the edge of the best play. Players’ mistakes can lift the edge above it, and so can a jackpot that nobody has won yet. ",
    "A game in which players play each other has no edge, and its chips are in none of these figures."),
];
