// The witnesses that cosign the log: how far behind each is, and an alarm if one has seen another history.

import { dataTable, el } from "/assets/dom.js";
import { count, several, when } from "/assets/format.js";

/** @type {Record<API.WitnessStatus["state"], [word: string, tone: string, meaning?: string]>} */
const states = {
  waiting: ["Waiting", "muted", "It has not been asked yet."],
  ok: ["Cosigning", "good"],
  down: ["Down", "amber", "It does not answer, and is asked again by itself."],
  wrong: ["Wrong", "bad", "It refuses this log's key, or its signature is bad. Check its settings and the policy file."],
  fork: ["Fork", "bad", "It has cosigned a history that this log does not extend."],
};

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${count(Math.round(seconds / 3600))} h`;
}

/** @param {API.WitnessStatus} witness */
const lagOf = ({ lag, lag_seconds, state }) => {
  if (state === "fork") return el("span", { class: "muted" }, "–");
  return lag > 0 ? `${several(lag, "event")}, ${duration(lag_seconds)}` : "None";
};

/** @param {API.WitnessStatus[]} witnesses */
export function forkAlert(witnesses) {
  const names = witnesses.filter(({ state }) => state === "fork").map(({ name }) => name);
  return names.length > 0 && el("section", { class: "ruling stack fork", id: "fork", "data-tone": "bad", role: "alert" },
    el("h2", { class: "bad" }, "The log has forked"),
    el("p", {}, `${names.length === 1 ? "The witness" : "The witnesses"} `, el("strong", {}, new Intl.ListFormat("en").format(names)),
      ` ${names.length === 1 ? "has" : "have"} cosigned a history that this log does not extend, and will never cosign this one. `,
      "That happens after a restore that lost events. If there was no restore, the log was rewritten, or another server has its key."),
    el("p", {}, "After a restore, the way on is ", el("code", {}, "baize restore --new-origin"), ", which goes on under a new origin that witnesses can follow."));
}

/**
 * @param {API.WitnessStatus[]} witnesses
 * @param {number} cosigned The events in the latest checkpoint that meets the policy.
 * @param {number} events
 */
export const witnessPanel = (witnesses, cosigned, events) => el("section", { class: "panel witnesses", id: "witnesses" },
  el("h2", {}, "Witnesses"),
  el("p", { class: cosigned ? "muted" : "amber" }, cosigned
    ? `Enough witnesses have cosigned ${count(cosigned)} of the log's ${count(Math.max(events, cosigned))} events. Play never waits for them.`
    : "No checkpoint has enough cosignatures to meet the policy yet. Play never waits for them."),
  dataTable([
    ["Witness", ({ name, state, error }) => [name, states[state][2] && el("small", { class: "muted" }, states[state][2]), error && el("small", { class: "muted" }, error)]],
    ["State", ({ state }) => el("span", { class: `badge ${states[state][1]}` }, states[state][0])],
    ["Lag", lagOf, "number"],
    ["Has signed", ({ size }) => count(size), "number wide-only"],
    ["Last cosigned", ({ cosigned_at }) => (cosigned_at ? when(cosigned_at) : "Never"), "number wide-only"],
  ], witnesses));
