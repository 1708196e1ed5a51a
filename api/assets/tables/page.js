// The page of a table for several players: /tables/ID.

import { get, ifProblem, Problem, randomHex, send } from "/assets/api.js";
import { loadBoard } from "/assets/board.js";
import { catalog } from "/assets/catalog.js";
import { byId, dialog, el, fill, notice, refill, setLiveText, setTitle, sleep } from "/assets/dom.js";
import { onListsChanged } from "/assets/live.js";
import { keepPlace } from "/assets/place.js";
import { publicLink } from "/assets/modules.js";
import { actionButton, confirmFirst, copyButton } from "../actions.js";
import { showDeadEnd } from "../dead-end.js";
import { guestNameField } from "../guest-name.js";
import { leaveFundsToTable, onPlayerRead, playerOrNewGuest, showFunds, whoAmI, whoAmINow } from "../me.js";
import { returnTo, savedSeeds, saveSeeds } from "../memory.js";
import { showRules } from "../games/rules.js";
import { chooseBots, choosesBots } from "./bots.js";
import { DeckWatch } from "./deck-watch.js";
import { hasChoice, LiveTable, ownSeat } from "./live.js";
import { newsOf, newsSinceLastMove, whyStopped } from "./news.js";
import { arrivals, endPanel, onlySat, ownPlace } from "./next.js";

/** @import { Frame, Game } from "/assets/api.js" */
/** @import { Child } from "/assets/dom.js" */

/** How long a game's last move stays in sight before the scores, which on a phone push it off the screen. */
const lastLookMs = 2500;

const page = byId("page");
try {
  const [game] = await Promise.all([/** @type {Promise<Game>} */ (get(`/games/${location.pathname.split("/")[2]}`)), whoAmI()]);
  const kind = catalog.find((listed) => listed.kind === game.kind);
  if (kind?.seats) await show(kind, game);
  else location.replace(`/games/${game.id}`);
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  showDeadEnd(error.status === 404 ? "There is no such table. Check that you have the whole link." : error.message);
}

/**
 * Whether the viewer has opened a new table, and nothing has happened since.
 * @param {Game} game
 */
function awaitsFriends(game) {
  return game.version === 1 && !game.follows && Boolean(ownSeat(game));
}

/** @param {Game} game */
function whoseTurn(game) {
  if (game.over) return "The game is over.";
  if (awaitsFriends(game)) return "Invite the others first.";
  if (hasChoice(game.kind, game.moves)) return "Your turn.";
  const { turn } = /** @type {{turn?: string}} */ (game.view);
  const name = game.players?.find(({ player }) => player === turn)?.name;
  if (name) return `It is \u2068${name}\u2069’s turn.`; // the marks keep a right-to-left name from reordering the sentence
  return ownSeat(game) ? "Waiting for the others." : "You are watching.";
}

/** @param {API.GameKind} kind */
function invite(kind) {
  const url = publicLink(location.pathname);
  const link = el("code", { class: "secret" }, url);
  const buttons = copyButton("Copy the link", link);
  // It is rejected if the person closes the share sheet.
  const share = () => navigator.share({ title: kind.title, url }).catch(() => {});
  if ("share" in navigator) buttons.prepend(el("button", { class: "primary", "data-key": "share", onclick: share }, "Share"));
  dialog("Invite players", el("div", { class: "stack" }, el("p", {}, "Whoever has this link can watch, and take a free seat."), link, buttons));
}

/**
 * @param {API.GameKind} kind
 * @param {Game} opened
 */
async function show(kind, opened) {
  const [module, last] = await Promise.all([loadBoard(kind.kind), opened.follows ? /** @type {Promise<Game>} */ (get(`/games/${opened.follows}`)) : null]);
  const felt = el("section", { class: "felt", "aria-label": kind.title, "aria-busy": true });
  const turn = el("p", { id: "turn", role: "status" });
  const seatButtons = el("div", { class: "row" });
  const decks = kind.sealed ? new DeckWatch(opened, module) : undefined;
  const seatBar = el("div", { class: "row seat-bar" }, turn, decks?.mark, seatButtons);
  const news = el("div", { class: "panel amber row", id: "table-news", role: "alert" });
  const connectionNote = el("p", { class: "panel amber", id: "touch", role: "alert" });
  const hint = el("p", { class: "hint", id: "hint", role: "status" });
  const guestName = guestNameField(await whoAmI());
  const nameForm = el("form", { id: "guest-name", hidden: true, onsubmit: sitOnEnter }, guestName.node);
  const inviteButton = el("button", { class: "quiet", "data-key": "invite", onclick: () => invite(kind) }, "Invite");
  const botsButton = el("button", { class: "quiet", "data-key": "bots", hidden: true, onclick: () => chooseBots(table.game) }, "Bots");
  const arrivalsPanel = el("div", { class: "panel", id: "coming", role: "status", hidden: !last?.players?.some(({ seat }) => seat) || opened.over || !onlySat(opened) });
  fill(page,
    el("div", { class: "row toolbar" }, el("h1", {}, kind.title), inviteButton, botsButton,
      el("button", { class: "quiet", "data-key": "rules", onclick: () => showRules(kind, module, table.game) }, "Rules")),
    arrivalsPanel, nameForm, seatBar, felt, hint,
    // These notes can appear just as the player taps, so they lie over the masthead, where they move or cover no control.
    // The page's notices join them, since on a phone those have the same place.
    el("div", { class: "table-notes" }, decks?.alarm, news, connectionNote, byId("notices")));

  const table = new LiveTable(opened, kind.private && !kind.sealed, felt, {
    draw, onFrame, withSeed: decks && ((post) => decks.withSeed(post)),
    onTouch: (inTouch) => setLiveText(connectionNote, inTouch ? "" : "Out of touch with the table, and trying again. This picture may be old. A lost connection does not free your seat."),
  });
  const toLobby = async () => location.assign(`/play/${kind.kind}`);
  const board = module.mount(felt, { play: table.play, refill: refillChips, showFunds, choose: toLobby, again: toLobby, sameDeal: toLobby });

  leaveFundsToTable();
  let heardBalance = opened.balance;
  onPlayerRead(({ id, balance }) => {
    if (table.game.over) showFunds(balance);
    else if (id !== table.game.viewer || (balance !== heardBalance && balance !== table.game.balance)) table.refresh();
    heardBalance = balance;
  });
  onListsChanged(["names"], () => table.refreshNames());

  /** @param {Child[]} words */
  function showNews(...words) {
    fill(news, el("p", {}, ...words), el("button", { "data-key": "dismiss", onclick: () => fill(news) }, "OK"));
  }

  /** The version that the hint is for. */
  let hinted = 0;
  async function showHint() {
    let advice;
    do advice = /** @type {API.Advice} */ (await get(`/games/${opened.id}/advice`));
    while (advice.version < table.game.version); // someone moved meanwhile
    hinted = advice.version;
    fill(hint, advice.why);
    if (advice.move) board.point?.(advice.move);
    hint.scrollIntoView({ block: "nearest" });
  }

  async function refillChips() {
    await send("POST", "/me/refill").catch((error) => notice(error.message, 8000));
    await table.refresh();
  }

  /** The player, who becomes a guest now if they were a stranger. One who must sign in first is brought back here. */
  async function identify() {
    try {
      // They may have come in through another tab since this page was opened.
      return (await whoAmINow()) ?? (await playerOrNewGuest());
    } catch (error) {
      returnTo(location.pathname);
      throw error;
    }
  }

  async function sit() {
    const promised = { commitment: opened.fairness.commitment, client_seed: randomHex() };
    try {
      const player = await identify();
      await guestName.save();
      await table.post({ type: "sit", client_seed: promised.client_seed });
      // Only a player's first seed can be in the shuffle for sure.
      if (savedSeeds(opened.id)?.player !== player.id) saveSeeds(opened.id, { ...promised, player: player.id });
      fill(news);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showNews(error.message, !table.game.viewer && [" ", el("a", { href: "/sign-in" }, "Sign in"), ", and you will be brought back to this table."]);
    }
  }

  /** @param {Event} event */
  function sitOnEnter(event) {
    event.preventDefault();
    sitButton.click();
  }

  function askToLeave() {
    const stake = kind.chips ? "Leaving takes no stake back: whatever you have bet stays on the table, and is settled with the round." : "The game goes on without you.";
    confirmFirst("Leave this table?", [
      el("p", {}, module.leaving?.(/** @type {never} */ (shown.view)) || stake),
      el("p", { class: "muted" }, "Your seat is freed, and you can go on watching."),
    ], "Leave the table", () => table.post({ type: "leave" }));
  }

  const sitButton = actionButton("Sit down", { class: "primary", "data-key": "sit" }, sit);
  const leaveButton = el("button", { class: "quiet", "data-key": "leave-table", onclick: askToLeave }, "Leave");
  const hintButton = el("button", { class: "quiet", "data-key": "hint", onclick: () => showHint().catch(ifProblem(({ message }) => notice(message))) }, "Hint");
  const noSeat = el("span", { class: "muted" });

  /** @param {Game} game */
  function offerSeat(game) {
    // A stranger is given no moves.
    const canSit = game.viewer ? game.moves.some(({ type }) => type === "sit") : game.seat_free;
    const offered = game.over ? null : ownSeat(game) ? leaveButton : canSit ? sitButton : noSeat;
    noSeat.textContent = ownPlace(game) ? "" : game.seat_free ? "You cannot sit down now." : "No seat is free.";
    botsButton.hidden = !kind.bot || Boolean(opened.season) || !choosesBots(game);
    nameForm.hidden = offered !== sitButton;
    if (offered !== seatButtons.lastChild) refill(seatButtons, offered === leaveButton && kind.advice && hintButton, offered);
  }

  /**
   * The panel never shrinks, and goes only with the player's own move, so that no button slides from under a finger.
   * @param {Game} game
   * @param {Game} last
   */
  function showArrivals(game, last) {
    const lines = el("p", {}, arrivals(game, last));
    if (lines.textContent === arrivalsPanel.textContent) return;
    fill(arrivalsPanel, lines);
    arrivalsPanel.style.minHeight = `${arrivalsPanel.offsetHeight}px`;
  }

  let shown = opened;
  let ended = false;
  let stopped = false;
  /**
   * @param {Game} game
   * @param {boolean} animate
   */
  async function draw(game, animate) {
    if (game.version > hinted) fill(hint);
    const yours = hasChoice(game.kind, game.moves) && !awaitsFriends(game);
    // A board may take its time, and what comes after the turn could give the result away.
    if (!yours && turn.matches(".yours")) fill(turn);
    await board.draw(/** @type {never} */ ({ ...game, viewer: game.viewer ?? "", season: opened.season, animate }));
    decks?.drawn(game);
    if (game.viewer) showFunds(game.balance);
    shown = game;
    inviteButton.className = awaitsFriends(game) ? "primary" : "quiet";
    setTitle(`${yours ? "● Your turn · " : ""}${kind.title}`);
    turn.classList.toggle("yours", yours);
    setLiveText(turn, whoseTurn(game));
    offerSeat(game);
    if (last && !arrivalsPanel.hidden) showArrivals(game, last);
    if (!game.over && ownSeat(game) && !history.state?.goesOn) keepPlace({ goesOn: true });
    if (!game.over || ended) return;
    ended = true;
    if (!opened.over && !stopped) await sleep(lastLookMs);
    const panel = await endPanel(game.id, identify);
    fill(news);
    fill(connectionNote);
    seatBar.replaceWith(panel);
    // The controls that had the focus are gone.
    if (!opened.over) panel.focus();
  }

  /**
   * @param {Frame} frame
   * @param {Frame} [before]
   */
  async function onFrame(frame, before) {
    decks?.hear(frame);
    stopped = Boolean(whyStopped(frame));
    const { viewer } = table.game;
    if (!viewer) return;
    if (frame.over || (before && frame.by === viewer && frame.move?.type !== "sit")) arrivalsPanel.hidden = true;
    const text = before ? newsOf(frame, before, table.game) : await newsSinceLastMove(table.game);
    if (text && text !== news.firstChild?.textContent) showNews(text);
    else if (!text && frame.by === viewer) fill(news);
  }

  await table.start();
}
