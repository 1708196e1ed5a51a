// The reader's place in a page, kept with its step of the browser's history so that Back returns to it.

/** @param {Record<string, number | string | boolean>} more */
export const keepPlace = (more) => history.replaceState({ ...history.state, ...more }, "");

/** @param {Record<string, string>} changes To the address's query. An empty value takes its name out. */
export function keepInAddress(changes) {
  const all = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes }).filter(([, value]) => value);
  history.replaceState(history.state, "", `?${new URLSearchParams(all)}`.replaceAll("%2C", ","));
}

/** The browser restores the scroll position too early, before the lists are fetched and while the page is still too short. */
export function restoreScroll() {
  if (history.state?.scrolled) scrollTo(0, history.state.scrolled);
}

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a[href]")) keepPlace({ scrolled: scrollY });
});
