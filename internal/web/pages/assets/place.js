// The reader's place in a page, kept in its address and with its step of the browser's history, so that Back returns to it.

import { queryOf } from "./api.js";

/** @param {string} name Of a value in the address's query. */
export const param = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** @param {Record<string, number | string | boolean>} more */
export const keepPlace = (more) => history.replaceState({ ...history.state, ...more }, "");

/** @param {Record<string, string>} changes To the address's query. An empty value takes its name out. */
function addressWith(changes) {
  const query = queryOf({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  return query ? `?${query.replaceAll("%2C", ",")}` : location.pathname;
}

/** @param {Record<string, string>} changes */
export const keepInAddress = (changes) => history.replaceState(history.state, "", addressWith(changes));

/**
 * Changes the address in a new step of the history.
 * @param {Record<string, string>} changes
 * @param {object} [state] More to keep with the step.
 */
export const pushAddress = (changes, state) => history.pushState({ ...history.state, scrolled: 0, ...state }, "", addressWith(changes));

/** The browser restores the scroll position too early, before the lists are fetched and while the page is still too short. */
export function restoreScroll() {
  if (history.state?.scrolled) scrollTo(0, history.state.scrolled);
}

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a[href]")) keepPlace({ scrolled: scrollY });
});
