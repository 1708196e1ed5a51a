// How often each ball of an era was drawn, against what chance allows.

import { ballList, byCalls } from "/assets/games/lotto/balls.js";
import { ballsName } from "/assets/games/lotto/lotteries.js";
import { eraName } from "/assets/games/lotto/words.js";
import { dataTable, el, svg } from "/assets/dom.js";
import { axisStep, count, day, several, words } from "/assets/format.js";

/** In pixels. Across, the chart is laid out in percentages, so that its text keeps its size at any width. */
const [ceiling, floor, height] = [8, 158, 178];

/**
 * @param {API.PoolReport} pool
 * @param {number} times
 */
const unusual = ({ band }, times) => times < band.low || times > band.high;

/**
 * @param {API.PoolReport} pool
 * @param {string} label
 */
function chart(pool, label) {
  const top = Math.max(pool.band.high, ...pool.counts, 1);
  const y = (/** @type {number} */ times) => floor - ((floor - ceiling) * times) / top;
  const x = (/** @type {number} */ balls) => `${(100 * balls) / pool.balls}%`;
  const step = axisStep(top);
  const levels = Array.from({ length: Math.floor(top / step) + 1 }, (_, i) => i * step);
  const numberEvery = pool.balls > 30 ? 10 : pool.balls > 12 ? 5 : 1;
  const across = (/** @type {number} */ times, /** @type {string} */ name) => svg("line", { class: name, x1: 0, x2: "100%", y1: y(times), y2: y(times) });
  return svg("svg", { class: "draws-chart", height, role: "img", "aria-label": label },
    svg("rect", { class: "band", width: "100%", y: y(pool.band.high), height: y(pool.band.low) - y(pool.band.high) }),
    levels.map((times) => [across(times, "level"), svg("text", { x: -6, y: y(times) + 4, "text-anchor": "end" }, times)]),
    pool.counts.map((times, i) => {
      const tall = Math.max(floor - y(times), 2);
      return svg("rect", { class: `bar${unusual(pool, times) ? " outside" : ""}`, x: x(i + 0.15), width: x(0.7), y: floor - tall, height: tall, rx: 1 },
        svg("title", {}, `Ball ${pool.lowest + i}: ${several(times, "time")}`));
    }),
    across(pool.expected, "expected"),
    pool.counts.map((_, i) => (i === 0 || (pool.lowest + i) % numberEvery === 0)
      && svg("text", { x: x(i + 0.5), y: height - 4, "text-anchor": "middle" }, pool.lowest + i)));
}

/**
 * @param {string} title
 * @param {API.PoolReport} pool
 * @param {boolean} mega
 */
function poolSection(title, pool, mega) {
  const outside = pool.counts.filter((times) => unusual(pool, times)).length;
  const reading = `A fair ball is drawn ${count(pool.band.low)} to ${count(pool.band.high)} times; ${outside} of ${pool.balls} ${outside === 1 ? "is" : "are"} outside that.`;
  const test = pool.reliable
    ? `χ² is ${pool.chi2.toFixed(1)} on ${pool.balls - 1} degrees of freedom, p ${pool.p < 0.001 ? "< 0.001" : `= ${pool.p.toFixed(3)}`}.`
    : "There are too few draws for the χ² test.";
  const absent = pool.last_seen.toSorted((a, b) => b.draws_ago - a.draws_ago);
  return el("section", { class: `draws-pool${mega ? " mega" : ""}` },
    el("h3", {}, title), el("p", { class: "muted" }, `${reading} ${test}`), chart(pool, `${title}, by how often each was drawn. ${reading}`),
    el("div", { class: "draws-lists" },
      ballList("Most called", byCalls(pool, "most"), mega),
      ballList("Least called", byCalls(pool, "least"), mega),
      ballList("Longest absent, in draws", absent.map((seen) => [seen.ball, seen.never ? "never" : count(seen.draws_ago)]), mega)),
    el("details", {}, el("summary", {}, "Every ball's count"), dataTable([
      ["Ball", (seen) => seen.ball],
      ["Times", (seen) => count(pool.counts[seen.ball - pool.lowest]), "number"],
      ["Draws since", (seen) => (seen.never ? "never drawn" : count(seen.draws_ago)), "number"],
    ], pool.last_seen)));
}

/**
 * @param {API.EraReport} era
 * @param {API.Lottery} lottery
 * @param {boolean} open
 */
export const eraPanel = (era, lottery, open) => el("details", { class: "panel draws-era", open },
  el("summary", {}, el("h2", {}, eraName(era, lottery)), " ", el("span", { class: "muted" }, `${several(era.draws, "draw")}, to ${day(era.to)}`)),
  el("div", { class: "stack" },
    poolSection(words(ballsName(lottery, "white")), era.white, false),
    era.mega && poolSection(words(ballsName(lottery, "special", era.mega.drawn)), era.mega, true),
    el("p", { class: "row muted draws-key" },
      el("span", { class: "band" }, "What chance allows 19 times in 20"), el("span", { class: "expected" }, "The mean"),
      el("span", { class: "outside" }, "Outside the band, as a few balls will be"))));
