// A page's filters and its place in a list live in the address, so that Back returns to them and
// they can be sent to a colleague.

/** @param {string} name */
export const param = (name) => new URLSearchParams(location.search).get(name) ?? "";

/**
 * @param {Record<string, string>} changes To the address. An empty value takes its name out.
 * @param {object} [state] More to keep with this step of the history.
 */
export function pushAddress(changes, state) {
  const all = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes }).filter(([, value]) => value);
  history.pushState({ ...history.state, scrolled: 0, ...state }, "", all.length > 0 ? `?${new URLSearchParams(all)}` : location.pathname);
}
