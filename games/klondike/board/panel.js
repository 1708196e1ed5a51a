// What stands beside the cards: the score, the clock, the buttons, and the plaque for a win.

import { card } from "/assets/cards.js";
import { houseNow } from "/assets/clock.js";
import { dialog, el, fill } from "/assets/dom.js";
import { clockTime, several } from "/assets/format.js";
import { isSecondTap } from "/assets/presses.js";
import { listed } from "./piles.js";
import { keyHelp, leaving, score } from "./words.js";

/** @import { Table } from "/assets/board.js" */
/** @import { Player, Scene } from "./piles.js" */

/** @param {boolean} running A replay's clock shows the time of the move. */
export function scoreboard(running) {
  const figure = (/** @type {string} */ name, /** @type {string} */ label) => {
    const value = el("dd", { "data-figure": name });
    return { value, node: el("div", {}, el("dt", {}, label), value) };
  };
  const [points, time, stock] = [figure("score", "Score"), figure("time", "Time"), figure("stock", "Stock")];
  const terms = el("p", { class: "terms" });
  const node = el("div", { class: "scoreboard" }, el("dl", {}, points.node, time.node, stock.node), terms);
  let [game, lastMove, startedAt, timer] = ["", "", 0, 0];

  function tick() {
    const elapsed = Date.now() - startedAt;
    fill(time.value, clockTime(Math.floor(elapsed / 1000)));
    if (node.isConnected) timer = setTimeout(tick, 1000 - (elapsed % 1000));
  }

  /** @param {Scene} scene */
  function draw({ id, view, at, over, animate }) {
    const { draw, scoring, timed } = view.options;
    const passes = view.passes_left;
    points.node.hidden = scoring === "none";
    fill(points.value, score(view.score));
    fill(stock.value, view.stock);
    fill(terms, over && !view.won && el("strong", {}, "Game over"), [
      `Draw ${draw}`, scoring === "vegas" && "Vegas",
      timed && (over || !running ? "Timed" : "Timed, even while you are away"), view.assisted && "Unranked",
      passes !== undefined && (passes === 0 ? "Last pass" : several(passes, "more pass", "more passes")),
    ].filter(Boolean).map((term) => el("span", {}, term)));

    clearTimeout(timer);
    if (over || !running) return void fill(time.value, clockTime(view.seconds));
    lastMove = at;
    // After a move just made, the view's time is current. Otherwise the time since the move is added, by the house's clock.
    const justMade = animate && id === game;
    if (justMade || id !== game) follow(id, view.seconds * 1000);
    if (!justMade) {
      houseNow().then((now) => lastMove === at && follow(id, view.seconds * 1000 + Math.max(now - Date.parse(at), 0)), () => {});
    }
    tick();
  }

  /** @param {string} id @param {number} elapsed */
  function follow(id, elapsed) {
    const started = Date.now() - elapsed;
    // The server counts whole seconds, and following it exactly would make the clock stutter.
    if (id !== game || Math.abs(started - startedAt) > 2000) startedAt = started;
    game = id;
  }
  return { node, draw };
}

/**
 * @param {Table} table
 * @param {Player} player
 */
export function controls(table, player) {
  /**
   * A button that the second half of a double tap cannot press.
   * @param {string} key
   * @param {string} label
   * @param {() => unknown} action
   * @param {string} [style]
   */
  const button = (key, label, action, style) =>
    el("button", { "data-key": key, class: style, onclick: (/** @type {MouseEvent} */ event) => (event.detail > 0 && isSecondTap()) || action() }, label);

  /**
   * Asks first if a game would be given up, or the next would not count.
   * @param {string} title
   * @param {() => unknown} start
   * @param {string} [warning] What a player who is not practising already must know of the next game.
   */
  const confirmed = (title, start, warning) => () => {
    const scene = player.scene();
    const isUnderWay = scene && !scene.over && scene.version > 1;
    if (!scene || (!isUnderWay && (!warning || scene.practice))) return start();
    const goOn = () => {
      box.close();
      return start();
    };
    const box = dialog(title, el("div", { class: "stack" },
      warning && el("p", {}, warning), isUnderWay && el("p", { class: "muted" }, leaving(scene.view)),
      button("give-up", isUnderWay ? "Give up and deal" : "Deal", goOn, "primary")));
  };
  const sameDeal = confirmed("The same deal again", table.sameDeal,
    "You have seen this deal, so playing it again is practice. It will not count in your statistics or on any leaderboard.");

  const undo = el("button", { "data-key": "undo", onclick: () => player.act((scene) => listed(scene, "undo")) }, "Undo");
  const finish = button("finish", "Finish", () => player.act((scene) => listed(scene, "finish")), "primary");
  const again = button("again", "New deal", confirmed("New deal", table.again));
  const otherGames = [again, button("same-deal", "Same deal", sameDeal), button("options", "Options", table.choose)];
  const node = el("div", { class: "controls" }, undo, otherGames, finish, el("div", { class: "keys" }, keyHelp()));
  finish.hidden = true;

  return {
    node,
    nextButtons: () => el("div", { class: "row centred" }, !player.scene()?.entry &&
      [button("play-again", "Play again", table.again, "primary"), button("play-same", "Same deal", sameDeal)]),
    /** @param {Scene} scene */
    draw(scene) {
      // A disabled button would drop the focus.
      undo.ariaDisabled = String(!listed(scene, "undo"));
      finish.hidden = !listed(scene, "finish");
      for (const control of otherGames) control.hidden = Boolean(scene.entry);
      again.classList.toggle("primary", scene.over && !scene.view.won);
    },
  };
}

/**
 * @param {Scene} scene
 * @param {HTMLElement} [nextButtons] The buttons that start another game. A replay has none.
 */
export function plaque({ view, facts }, nextButtons) {
  const bonus = facts.find((fact) => fact.type === "won")?.points;
  const time = clockTime(view.seconds);
  return el("div", { class: "plaque", tabindex: -1, role: "group", "aria-label": "The win" },
    el("div", { class: "fan", "aria-hidden": true }, ["AC", "KC", "KD", "AS", "KH", "KS", "AH"].map((code, i) => el("span", { style: { "--turn": i - 3 } }, card(code)))),
    el("div", { class: "inscription" },
      el("h2", {}, nextButtons ? "You won!" : "Won"),
      el("p", {}, view.options.scoring === "none" ? `In ${time}` : `${score(view.score)} points in ${time}`),
      bonus ? el("p", { class: "muted" }, `With a time bonus of ${score(bonus)}`) : null,
      nextButtons));
}
