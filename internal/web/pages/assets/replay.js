// The replay viewer: any game, move by move, on the board that its player saw.

import { awaitsClose, findEvent, follow } from "./api.js";
import { loadBoard } from "./board.js";
import { isSealed } from "./catalog.js";
import { copyText, dialog, el, fill, notice, oneAtATime } from "./dom.js";
import { publicLink } from "./modules.js";
import { account, headline } from "./replay/account.js";
import { handControls } from "./replay/hands.js";
import { moveList } from "./replay/moves.js";
import { playhead } from "./replay/playhead.js";
import { FrameCache } from "./replay/reel.js";
import { styled } from "./replay/styles.js";
import { transport } from "./replay/transport.js";
import { viewpoint } from "./replay/viewpoint.js";

/** @import { Frame, Game } from "./api.js" */
/** @typedef {{version: number, tone: "good" | "bad" | "note", text: string}} Mark */

const linkedVersion = () => Number(/^#v=(\d+)$/.exec(location.hash)?.[1] ?? 0);

/**
 * @param {Frame} one
 * @param {Frame} other
 */
const sameView = (one, other) => JSON.stringify(one.view) === JSON.stringify(other.view);

/**
 * Shows a game at the move in the page's address, or else a finished game at its start and a live
 * one as it stands.
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {{raw?: boolean, onOver?: () => void}} [how] `onOver` is called if a live game ends.
 */
export async function mountReplay(root, game, { raw = false, onOver } = {}) {
  root.ariaBusy = "true";
  const [module] = await Promise.all([loadBoard(game.kind), styled]);
  viewpoint.players = game.players ?? [];
  const seen = new FrameCache(game.id, { raw });
  const unveiled = new FrameCache(game.id, { unveil: true });
  const state = { version: 1, last: game.version, over: game.over, playing: false };
  /** @type {Mark[]} */
  let marks = [];

  const head = playhead(state, showAndKeepPlace);
  const { goTo, seek } = head;
  const controls = transport(root, head);
  const moves = moveList(game.id, module, seek);
  const felt = el("section", { class: "felt", "aria-label": "The table" });
  const title = el("h2", { "aria-live": "polite" });
  const link = el("a", { class: "button quiet", "data-key": "link", "aria-label": "Copy link to this move", onclick: copyLink }, "Copy link");
  const story = el("div", { class: "replay-story" });
  const line = el("pre");
  const lineTitle = el("summary");
  const unveil = el("input", { type: "checkbox", role: "switch", "data-key": "unveil", onchange: () => goTo(state.version) });
  const unveilNote = el("p", { class: "muted replay-unveiled", role: "status" });
  const secrets = el("label", { class: "choice replay-secrets", hidden: true }, unveil, "Show what lay face down");
  const hands = isSealed(game.kind) ? handControls(seen, state, seek) : undefined;
  controls.element.append(hands?.element ?? secrets);
  fill(root, el("div", { class: "replay" }, el("div", { class: "replay-layout" },
    controls.element,
    el("div", { class: "replay-table" }, felt, unveilNote),
    el("aside", { class: "panel replay-side", "aria-label": "This move" },
      el("div", { class: "replay-title" }, title, link), story, raw && el("details", { class: "replay-raw" }, lineTitle, line)),
    moves.element)));
  const board = module.mount(felt, null);

  let drawn = { version: 0, open: false };
  const drawInTurn = oneAtATime(draw);
  // The description and the list of moves are queued too, so that dragging the scrubber fetches only its latest position.
  const describeInTurn = oneAtATime(describeMove), listInTurn = oneAtATime(() => moves.show(state, marks));
  let nextAddress = 0;

  /** Draws until the table shows what is asked for, skipping whatever was passed over meanwhile. */
  async function draw() {
    while (drawn.version !== state.version || drawn.open !== unveil.checked) {
      const { version } = state;
      const open = unveil.checked;
      const [frame, shown] = await Promise.all([seen.at(version), (open ? unveiled : seen).at(version)]);
      const animate = drawn.version > 0 && version === drawn.version + 1 && open === drawn.open;
      drawn = { version, open };
      unveilNote.textContent = open && sameView(frame, shown) ? "Nothing was hidden at this move." : "";
      await board.draw(/** @type {never} */ ({ ...shown, id: game.id, moves: [], practice: game.practice, entry: Boolean(game.contest), players: viewpoint.players, viewer: viewpoint.player || (game.viewer ?? ""), animate }));
    }
  }

  /** Offers the switch if it would change anything in the first page of a finished game. */
  async function offerSecrets() {
    if (awaitsClose(game) || hands) return;
    for (const frame of await unveiled.pageWith(1)) {
      secrets.hidden = sameView(frame, await seen.at(frame.version));
      if (!secrets.hidden) return;
    }
  }

  /** The description follows the controls at once, even while the board is still acting out an earlier move. */
  async function describeMove() {
    const { version } = state;
    const frame = await seen.at(version);
    if (version !== state.version) return;
    hands?.show(frame.deal);
    title.textContent = headline(frame, module);
    link.href = publicLink(`/games/${game.id}#v=${version}`);
    fill(story, account(frame, game, module, marks.filter((mark) => mark.version === version)));
    lineTitle.textContent = `Raw event ${frame.seq}`;
    line.textContent = frame.line ?? "";
  }

  const describeAndList = () => Promise.all([describeInTurn(), listInTurn()]);

  async function show() {
    controls.show(state);
    felt.ariaBusy = "true";
    await Promise.all([describeAndList(), drawInTurn().finally(() => (felt.ariaBusy = "false"))]);
  }

  function showAndKeepPlace() {
    // Browsers refuse a page that rewrites its address as fast as a scrubber moves.
    clearTimeout(nextAddress);
    nextAddress = setTimeout(() => history.replaceState(history.state, "", `#v=${state.version}`), 120);
    return show();
  }

  /** @param {MouseEvent} event */
  async function copyLink(event) {
    event.preventDefault();
    const caution = "Whoever can open it sees the player's id and balance.";
    if (await copyText(link.href)) return void notice(`A link to this move is copied. ${caution}`, 8000);
    const address = el("code", {}, link.href);
    dialog("A link to this move", el("p", {}, address), el("p", { class: "muted" }, `It is selected, for you to copy. ${caution}`));
    getSelection()?.selectAllChildren(address);
  }

  state.version = Math.min(linkedVersion() || (game.over ? 1 : game.version), state.last);
  addEventListener("hashchange", () => linkedVersion() && seek(linkedVersion()));
  await Promise.all([show(), game.over && offerSecrets()]);
  root.ariaBusy = "false";

  if (!game.over) {
    follow(game.id, (frame) => {
      viewpoint.players = frame.players ?? viewpoint.players;
      if (frame.version <= state.last) return;
      const watching = state.version === state.last;
      seen.hear(frame);
      moves.hear(frame);
      Object.assign(state, { last: frame.version, over: frame.over });
      if (watching) goTo(frame.version);
      else show();
      if (!frame.over) return;
      offerSecrets();
      onOver?.();
    });
  }

  return {
    goTo: seek,
    /**
     * The game's version at a seq of the log, if that event belongs to this game.
     * @param {number} seq
     */
    async versionAt(seq) {
      const event = await findEvent(game.id, state.last, (candidate) => candidate.seq >= seq);
      return event?.seq === seq ? event.version : undefined;
    },
    /** @param {Mark[]} all These take the place of any earlier marks. */
    mark(all) {
      marks = [...all];
      controls.mark(marks);
      return describeAndList();
    },
  };
}
