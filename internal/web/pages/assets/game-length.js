// The limit on a game's length, which the house enforces by playing `leave`.

/** The server's event.MaxGameEvents. */
const mostEvents = 10_000;

/**
 * Whether a `leave` of the house's ended the game for its length, and not for the time.
 * @param {{version: number}} leave
 */
export const endedForLength = ({ version }) => version === mostEvents;
