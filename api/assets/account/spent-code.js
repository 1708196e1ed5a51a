// Takes a code off the page once it no longer signs in.

import { ifProblem, send } from "/assets/api.js";
import { onAccountChanged } from "../me.js";

/**
 * Calls a function once, when a link or a recovery code has been used or replaced, or this browser's sign-in has ended.
 * @param {string} code
 * @param {() => void} onSpent
 * @returns {() => void} Stops watching.
 */
export function whenSpent(code, onSpent) {
  const watching = new AbortController();
  onAccountChanged(async (player) => {
    const isGood = player && await send("POST", "/sessions/preview", { code }).catch(ifProblem(() => false));
    if (isGood || watching.signal.aborted) return;
    watching.abort();
    onSpent();
  }, watching.signal);
  return () => watching.abort();
}
