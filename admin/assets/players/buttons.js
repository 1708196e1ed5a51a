// What an admin may do about a player.

import { dialog, el, labelled } from "/assets/dom.js";
import { money, when } from "/assets/format.js";
import { nameWithTag, tagOf } from "/assets/names.js";
import { confirmAct } from "../act.js";
import { linkField } from "../link-panel.js";
import { mayAct } from "../staff.js";

/**
 * @param {string} who
 * @param {API.Link} link
 */
function showLink(who, { url, qr, expires_at: expiry }, title = "Their link") {
  dialog(title, el("div", { class: "stack finder given-link" },
    el("p", {}, `It signs one device in as ${who}, once, and runs out on `, el("time", { datetime: expiry }, when(expiry)), ". It is not shown again."),
    el("img", { src: qr, alt: "The link as a QR code" }),
    linkField("Link", url)));
}

/** @param {() => unknown} after Brings the page up to date. */
export function addMemberButton(after) {
  function ask() {
    const id = el("input", { name: "outside_id", required: true, maxlength: 255, autocomplete: "off", autocapitalize: "none" });
    const name = el("input", { name: "name", maxlength: 64, autocomplete: "off" });

    confirmAct({
      title: "Add a member", readers: false,
      effect: "They get a wallet, and a link that signs them in within 10 minutes. An outside id that is already a member's gives a new link for that member, who keeps any name that they have.",
      field: el("div", { class: "stack" }, labelled("Outside id, such as their number in the club. Capitals count.", id), labelled("Name, which they can change", name)),
      act: () => ({
        what: "The member's link", method: "PUT", path: `/admin/members/${encodeURIComponent(id.value.trim())}`,
        body: { name: name.value.trim(), keep_name: true }, unkeyed: true, personal: true,
      }),
      done: () => "The member's link is made.",
      after(/** @type {API.Member} */ member) {
        showLink(nameWithTag(member.name, member.id).textContent ?? "", member, member.new ? "A new member's link" : "Already a member");
        return after();
      },
    });
  }
  return el("button", { "data-key": "add-member", onclick: ask }, "Add a member");
}

/**
 * What an organiser too may do about a player.
 * @param {API.Account} account
 * @param {() => unknown} after Brings the page up to date.
 */
export function nameButtons({ id, deleted, name_locked: isLocked, bot }, after) {
  /**
   * @param {{title: string, effect: string, did: string, field?: HTMLElement}} says
   * @param {() => API.PlayerChange} change
   */
  const ask = ({ did, ...says }, change) => confirmAct({
    ...says, readers: "staff", after, done: () => did,
    act: (reason) => ({ what: `The change to player #${tagOf(id)}`, method: "PATCH", path: `/admin/players/${id}`, body: { ...change(), reason }, personal: true }),
  });

  function reset() {
    const name = el("input", { name: "name", maxlength: 64, placeholder: `Player ${tagOf(id)}`, autocomplete: "off" });
    const lock = el("input", { type: "checkbox", name: "lock", checked: true });
    ask({
      title: "Reset the name", effect: "The name that they have now is forgotten for good.", did: "The name is reset.",
      field: el("div", {}, labelled("A new name, if you want to give one", name), el("label", { class: "choice" }, lock, "Lock it, so that they cannot change it")),
    }, () => ({ name: name.value, name_locked: lock.checked }));
  }
  const unlock = () => ask({ title: "Unlock the name", effect: "The player can choose their name again.", did: "The name is unlocked." }, () => ({ name_locked: false }));
  const unmark = () => ask({ title: "Not a bot", effect: "The player counts as a person again.", did: "The mark is taken away." }, () => ({ bot: false }));

  return deleted ? [] : [
    el("button", { "data-key": "reset-name", onclick: reset }, "Reset name"),
    isLocked && el("button", { "data-key": "unlock-name", onclick: unlock }, "Unlock name"),
    mayAct && bot && el("button", { "data-key": "not-a-bot", onclick: unmark }, "Not a bot"),
  ];
}

/**
 * @param {API.Account} account
 * @param {() => unknown} after Brings the page up to date.
 */
export function playerButtons(account, after) {
  const path = `/admin/players/${account.id}`;
  const who = nameWithTag(account.name, account.id).textContent ?? "";
  // An unanswered act is stored in the browser, where a name would outlive its erasure.
  const tagged = `player #${tagOf(account.id)}`;

  /**
   * @param {"credit" | "debit"} way
   * @param {{title: string, effect: string, did: string}} says
   */
  function adjust(way, { title, effect, did }) {
    const amount = el("input", { type: "number", name: "amount", min: 0.01, max: 1e13, step: 0.01, inputmode: "decimal", required: true });
    let cents = 0;
    confirmAct({
      title, effect, after, readers: "player", field: labelled("Amount", amount),
      act(reason) {
        cents = Math.round(100 * amount.valueAsNumber);
        return { what: `The ${way} of ${money(cents)} for ${tagged}`, path: `${path}/${way}`, body: { cents, reason } };
      },
      done: () => `${did} ${money(cents)} ${way === "credit" ? "to" : "from"} ${who}.`,
    });
  }

  const credit = () => adjust("credit", {
    title: "Credit chips", did: "Credited", effect: "The chips go into the player's wallet, and every audit of the log lists the credit.",
  });

  const debit = () => adjust("debit", {
    title: "Debit chips", did: "Debited",
    effect: `The chips leave the player's wallet, which holds ${money(account.balance)}.`,
  });

  const ban = () => confirmAct({
    title: "Ban this player", readers: "player", effect: "The player cannot play until they are unbanned.", grave: true, after,
    act: (reason) => ({ what: `The ban of ${tagged}`, path: `${path}/ban`, body: { reason } }),
    done: () => `${who} is banned.`,
  });

  const unban = () => confirmAct({
    title: "Unban this player", readers: "staff", effect: "The player can play again, with the chips that they have. The ban stays on record.", after,
    act: (reason) => ({ what: `The unban of ${tagged}`, path: `${path}/unban`, body: { reason } }),
    done: () => `${who} can play again.`,
  });

  const erase = () => confirmAct({
    title: "Erase the name", readers: "staff", effect: "The name is forgotten for good. The player's games, chips and proofs stay as they are.", grave: true, after,
    act: (reason) => ({ what: `The erasure of the name of ${tagged}`, method: "DELETE", path: `${path}/name?${new URLSearchParams({ reason })}`, unkeyed: true }),
    done: () => "The name is erased.",
  });

  const giveLink = () => confirmAct({
    title: "Make a sign-in link", readers: "staff",
    effect: "For a player who is locked out. Whoever uses the link gets this wallet, so be sure who is asking.",
    act: (reason) => ({ what: `The sign-in link for ${tagged}`, path: `${path}/links`, body: { reason }, unkeyed: true }),
    done: () => `The link for ${who} is made.`,
    after(/** @type {API.Link} */ link) {
      showLink(who, link);
      return after();
    },
  });

  return [
    el("button", { "data-key": "credit", onclick: credit }, "Credit"),
    el("button", { "data-key": "debit", onclick: debit }, "Debit"),
    !account.deleted && el("button", { "data-key": "give-link", onclick: giveLink }, "Sign-in link"),
    !account.deleted && el("button", { "data-key": "erase", onclick: erase }, "Erase name"),
    account.banned ? el("button", { "data-key": "unban", onclick: unban }, "Unban") : el("button", { class: "danger", "data-key": "ban", onclick: ban }, "Ban"),
  ];
}
