// The board for following Deal or No Deal on television, and seeing how the real banker compares with the mean.

import { dialog, doubleTapMs, el, fill, handleSubmit, labelled, refill, termList } from "/assets/dom.js";
import { roundMoney } from "/assets/format.js";
import { ignoreTapsOnReplacedButtons } from "/assets/presses.js";
import { boardNames, cash, Columns } from "./money.js";
import { comparison, likelyOpened, offerField, offerIn } from "./offers.js";
import { shareTable } from "./shares.js";

export { score } from "./money.js";

/** @import { Game, Move } from "/assets/api.js" */
/** @import { BoardModule, Scene, Table } from "/assets/board.js" */

/** @type {BoardModule["options"]} */
export const options = { board: { label: "Which show is on", choices: boardNames } };

/** @param {Move} move */
export function say({ type, cents }) {
  if (type === "leave") return "Stop tracking";
  if (type === "remove_offer") return "Remove an offer";
  return `${{ toggle: "Toggle", record_offer: "Record an offer of", change_offer: "Change an offer to" }[type]} ${roundMoney(Number(cents))}`;
}

export const unjudged = "Followed";

export const leaving = () => "This stops tracking the show for good. What you have noted stays in your history, and can no longer be changed.";

/** @param {Game} [game] */
export function rules(game) {
  const terms = [
    ["Amounts", "Mark each one off as its case is opened on the show. To correct one, choose it again and then the right one: the offers follow."],
    ["Mean", "The average of the amounts left, which is what a fair banker would offer."],
    ["Prediction", "The mean, times the share of it that the real show usually offers in this round."],
    ["Offers", "Record each real offer to chart it against both. Choose one in the list to change it, move it to another round or remove it."],
    ["How close", "On 579 offers from the US show, the mean was typically out by 52% of the offer, and the prediction by 15%."],
  ];
  return el("div", {}, termList(terms), shareTable(game?.options?.board));
}

/** @param {Scene<API.DealTrackerView, API.DealTrackerFact>} scene */
function progress({ view, over }) {
  if (over) return "Tracking has ended";
  if (view.remaining.length === 1) return "One amount is left";
  return `Round ${view.round}: ${view.to_open > 0 ? `${view.to_open} to open` : "the offer is due"}`;
}

/** @param {Scene<API.DealTrackerView, API.DealTrackerFact>} scene */
function commentary(scene) {
  const { view, facts: [fact] } = scene;
  const did = {
    amount_marked_off: "marked off", amount_restored: "put back", offer_recorded: "recorded", offer_changed: "recorded instead", offer_removed: "removed",
    tracking_ended: "",
  }[fact?.type];
  const news = did ? `${cash(view, fact.cents ?? 0)} ${did}. ` : "";
  return `${news}${progress(scene)}. Mean ${cash(view, view.mean)}, prediction ${cash(view, view.prediction)}.`;
}

/** @param {Table} table */
function askToStop(table) {
  dialog("Stop tracking?", el("form", { class: "stack", method: "dialog", onsubmit: () => table.play({ type: "leave" }) },
    el("p", { class: "muted" }, leaving()),
    el("button", { class: "danger", "data-key": "stop" }, "Stop tracking")));
}

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  /** @type {Scene<API.DealTrackerView, API.DealTrackerFact> | undefined} */
  let last;
  let tapped = { cents: 0, at: 0 };
  let queue = Promise.resolve(false);

  const columns = new Columns(table ? toggle : undefined);
  const round = el("p");
  const wayOn = el("div", { class: "way-on" });
  const figures = el("dl");
  const field = offerField("offer");
  const recordButton = el("button", { class: "primary", "data-key": "record" }, "Record");
  const form = el("form", { onsubmit: handleSubmit(record), hidden: true }, labelled("The banker's real offer", field), recordButton);
  const compared = el("div", { class: "compared" });
  const spoken = el("p", { class: "unseen", role: "status" });
  fill(felt, el("div", { class: "deal-board deal-tracker" },
    el("div", { class: "running" }, el("div", { class: "round" }, round, table && wayOn), figures),
    columns.low, columns.high, el("div", { class: "record" }, table && form, compared), spoken));
  if (table) ignoreTapsOnReplacedButtons();

  /**
   * Makes a move once those pressed before it are answered, so that none is lost on a slow link.
   * @param {HTMLElement} control It has the class "sent" until then.
   * @param {(view: API.DealTrackerView) => Move} moveFor
   */
  function playInTurn(control, moveFor) {
    const game = last?.id;
    control.classList.add("sent");
    const made = queue.then(() => (table && last && last.id === game ? table.play(moveFor(last.view)) : false));
    queue = made.catch(() => false).finally(() => control.classList.remove("sent"));
    return made;
  }

  /**
   * The second half of a double tap is ignored, as it would put the amount straight back.
   * @param {number} cents
   * @param {HTMLElement} plate
   */
  function toggle(cents, plate) {
    if (last?.over || (cents === tapped.cents && performance.now() - tapped.at < doubleTapMs)) return;
    tapped = { cents, at: performance.now() };
    playInTurn(plate, () => ({ type: "toggle", cents }));
  }

  async function record() {
    const typed = field.value, cents = last && offerIn(field, last.view);
    if (!cents) return;
    form.reset();
    const made = await playInTurn(recordButton, (view) => ({ type: "record_offer", cents, opened: likelyOpened(view) || undefined }));
    if (!made) field.value ||= typed;
  }

  return {
    /** @param {Scene<API.DealTrackerView, API.DealTrackerFact>} scene */
    draw(scene) {
      const { view, moves } = scene;
      if (scene.id !== last?.id) form.reset();
      last = scene;
      columns.show(view, moves.filter((move) => move.type === "toggle").map((move) => Number(move.cents)));
      fill(round, progress(scene));
      fill(figures,
        el("div", { class: "mean" }, el("dt", {}, "Mean"), el("dd", {}, cash(view, view.mean))),
        el("div", { class: "predicted" }, el("dt", {}, "Predicted offer"), el("dd", {}, cash(view, view.prediction))));
      form.hidden = !moves.some((move) => move.type === "record_offer");
      field.placeholder = view.currency;
      refill(compared, comparison(view, scene.over ? null : table));
      if (table) {
        refill(wayOn, scene.over
          ? el("button", { class: "primary", "data-key": "again", onclick: table.again }, "Track another show")
          : el("button", { "data-key": "leave", onclick: () => askToStop(table) }, "Stop tracking"));
      }
      fill(spoken, commentary(scene));
    },
  };
}
