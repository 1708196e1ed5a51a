// The real banker's offers, charted against the mean and the prediction.

import { el, svg } from "/assets/dom.js";
import { axisStep } from "/assets/format.js";
import { cash, shortCash } from "./money.js";

const [width, height] = [440, 230];
const plot = { left: 62, right: width - 8, top: 12, bottom: height - 28 };
const mostLabels = 10;

/** @type {[field: "mean" | "prediction" | "cents", className: string, name: string][]} */
const series = [["mean", "mean", "Mean"], ["prediction", "predicted", "Prediction"], ["cents", "real", "Real offer"]];

/** @param {API.DealTrackerView} view With at least one offer. */
export function chart(view) {
  const { offers } = view;
  const most = Math.max(...offers.flatMap((offer) => series.map(([field]) => offer[field])));
  const step = axisStep(most), steps = Math.ceil(most / step);
  const x = (/** @type {number} */ at) => plot.left + ((at + 0.5) / offers.length) * (plot.right - plot.left);
  const y = (/** @type {number} */ cents) => plot.bottom - (cents / (step * steps)) * (plot.bottom - plot.top);

  const grid = Array.from({ length: steps + 1 }, (_, i) => [
    svg("line", { x1: plot.left, x2: plot.right, y1: y(i * step), y2: y(i * step) }),
    svg("text", { x: plot.left - 6, y: y(i * step) + 4, "text-anchor": "end" }, shortCash(view, i * step))]);
  const rounds = offers.map((offer, at) =>
    at % Math.ceil(offers.length / mostLabels) === 0 && svg("text", { x: x(at), y: height - 8, "text-anchor": "middle" }, offer.round));
  const lines = series.map(([field, className, name]) => svg("g", { class: className },
    svg("polyline", { points: offers.map((offer, at) => `${x(at)},${y(offer[field])}`).join(" ") }),
    offers.map((offer, at) => svg("circle", { cx: x(at), cy: y(offer[field]), r: field === "cents" ? 5 : 3 },
      svg("title", {}, `${name}, round ${offer.round}: ${cash(view, offer[field])}`)))));

  return el("figure", { class: "offer-chart" },
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The offers by round. The table below has the figures." },
      grid, svg("text", { x: plot.left - 6, y: height - 8, "text-anchor": "end" }, "Round"), rounds, lines),
    el("figcaption", {}, series.toReversed().map(([, className, name]) => el("span", { class: className }, name))));
}
