// The viewer's tickets, with the numbers that have come up marked.

import { el, fill, labelled } from "/assets/dom.js";
import { count, money, roundMoney, several } from "/assets/format.js";

/** A player may hold 10,000. */
const [mostShown, pageSize] = [12, 48];

/**
 * @param {API.LottoTicketView} ticket
 * @param {API.LottoView} view
 */
function stub(ticket, view) {
  const number = (/** @type {number} */ n, /** @type {boolean} */ mega) => {
    const matched = mega ? n === view.mega : view.white.includes(n);
    return el(matched ? "mark" : "span", { class: `lotto-number${mega ? " mega" : ""}` },
      mega && el("span", { class: "unseen" }, "mega ball "), n, el("span", { class: "unseen" }, matched ? " matched, " : ", "));
  };
  const won = Boolean(view.mega) && ticket.prize > 0;
  return el("li", { class: `lotto-ticket${won ? " won" : ""}` },
    el("small", {}, `No. ${count(ticket.number)}`, ticket.multiplier > 1 && ` · ×${ticket.multiplier}`),
    won && el("strong", {}, `Won ${roundMoney(ticket.prize)}`),
    el("div", {}, ticket.white.map((n) => number(n, false)), number(ticket.mega, true)));
}

/**
 * The tickets that are doing best, of those with any match. Matches are counted here because the
 * board may be showing fewer balls than the server has drawn.
 * @param {API.LottoView} view
 */
function leaders(view) {
  const matches = (/** @type {API.LottoTicketView} */ ticket) => ticket.white.filter((n) => view.white.includes(n)).length + Number(ticket.mega === view.mega);
  return view.tickets
    .map((ticket) => ({ ticket, prize: view.mega ? ticket.prize : 0, matches: matches(ticket) }))
    .filter((scored) => scored.matches > 0)
    .sort((a, b) => b.prize - a.prize || b.matches - a.matches)
    .slice(0, mostShown / 2)
    .map((scored) => scored.ticket);
}

/** @param {API.LottoView} view */
function highlights(view) {
  const held = view.tickets.length;
  if (held === 0) return [];
  const best = held > mostShown ? leaders(view) : [];
  const others = view.tickets.filter((ticket) => !best.includes(ticket)).reverse();
  const latest = others.splice(0, mostShown - best.length);
  const winners = others.filter((ticket) => ticket.prize > 0);
  const outcome = winners.length ? `, of which ${count(winners.length)} won ${money(winners.reduce((sum, ticket) => sum + ticket.prize, 0))}` : ", without a prize";
  const list = (/** @type {string} */ title, /** @type {API.LottoTicketView[]} */ tickets) =>
    [el("h2", {}, title), el("ul", { class: "lotto-stubs" }, tickets.map((ticket) => stub(ticket, view)))];
  return [
    ...(best.length ? list("Best tickets", best) : []),
    ...list(held > mostShown ? "Latest tickets" : "Tickets", latest),
    others.length > 0 && el("p", {}, `And ${several(others.length, "more ticket")}${view.mega ? outcome : ""}.`),
  ];
}

/** Builds the list of the viewer's tickets. Its controls are built once, so that other people's purchases do not close them. */
export function buildTickets() {
  const [top, summary, stubs] = [el("div", { class: "lotto-tickets" }), el("summary", { "data-key": "all-tickets" }), el("ul", { class: "lotto-stubs" })];
  const page = el("select", { name: "tickets", onchange: showPage });
  const all = el("details", { class: "lotto-all", ontoggle: showPage }, summary, labelled("Winners first, then as bought", page), stubs);
  const node = el("section", { class: "lotto-tickets", hidden: true }, top, all);
  /** @type {API.LottoView | undefined} */
  let shown;

  function showPage() {
    const view = shown, from = page.selectedIndex * pageSize;
    if (!view || !all.open || all.hidden) return void fill(stubs);
    const tickets = view.mega ? view.tickets.toSorted((a, b) => b.prize - a.prize) : view.tickets;
    fill(stubs, tickets.slice(from, from + pageSize).map((ticket) => stub(ticket, view)));
  }

  /** @param {number} held */
  function offerPages(held) {
    const pages = Math.ceil(held / pageSize), chosen = page.selectedIndex < pages ? page.selectedIndex : 0;
    fill(summary, `All ${count(held)} tickets`);
    fill(page, Array.from({ length: pages }, (_, i) =>
      el("option", { selected: i === chosen }, `${count(i * pageSize + 1)} to ${count(Math.min((i + 1) * pageSize, held))}`)));
  }

  /** @param {API.LottoView} view */
  function show(view) {
    const held = view.tickets.length;
    if (held !== shown?.tickets.length) offerPages(held);
    shown = view;
    node.hidden = held === 0;
    all.hidden = held <= mostShown;
    fill(top, highlights(view));
    showPage();
  }

  return { node, show };
}
