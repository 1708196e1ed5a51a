// Moving through a game's versions, by hand or by itself.

/** How long each move stays on the table while a replay plays. */
const dwellMs = 800;

/**
 * @param {{version: number, last: number, playing: boolean}} state
 * @param {() => Promise<unknown>} show Resolves when the state is drawn.
 */
export function playhead(state, show) {
  let nextMove = 0;

  /** @param {number} version */
  async function goTo(version) {
    clearTimeout(nextMove);
    state.version = Math.min(Math.max(version, 1), state.last);
    state.playing &&= state.version < state.last;
    await show();
    clearTimeout(nextMove);
    if (state.playing) nextMove = setTimeout(() => goTo(state.version + 1), dwellMs);
  }

  /** @param {number} version */
  function seek(version) {
    state.playing = false;
    return goTo(version);
  }

  function toggle() {
    state.playing = !state.playing;
    return goTo(state.playing ? (state.version % state.last) + 1 : state.version);
  }

  return { goTo, seek, toggle, step: (/** @type {number} */ by) => seek(state.version + by) };
}
