// The dialog that opens a season.

import { el, labelled } from "/assets/dom.js";
import { confirmAct } from "../act.js";

/** @param {() => unknown} after */
export function askForSeason(after) {
  const title = el("input", { name: "title", required: true, maxlength: 100, autocomplete: "off" });
  const best = el("input", { type: "number", name: "best", min: 1, max: 10_000 });
  confirmAct({
    title: "Open a season", readers: false, after,
    effect: "A season adds up its contests and tournaments in one table. Choose it as you open each contest or series, and add tournaments on its page.",
    field: el("div", { class: "stack" },
      labelled("Title. Anyone can read it, for good, so name nobody.", title),
      labelled("How many of each player's best results count. Leave it empty for all.", best)),
    act: () => ({ what: `The season “${title.value}”`, path: "/admin/seasons", body: { title: title.value, best: Number(best.value) } }),
    done: (/** @type {API.Season} */ season) => `The season “${season.title}” is open.`,
  });
}
