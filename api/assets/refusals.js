// The server words some refusals for programs. This file rewords them for a person at a page.

/** @type {Record<string, string>} */
const sentences = {
  commitment_mismatch: "Another game of yours was starting at the same moment, so this one did not. Try again.",
  version_mismatch: "That move was not made, as the game had moved on, perhaps in another tab. This is how it stands now.",
  stake_open: "You still have chips at stake in a game or a draw, which you can find under Your games. A refill must wait until that is settled.",
  too_many_joins: "Too many new players have come from your network just now. Wait a minute, and try again.",
  banned: "That was not done, as staff have banned you from play.",
  invalid_name: "A name is one line of 1 to 64 characters, with something in it that can be seen.",
  internal: "Something went wrong at the house. Reload the page to see how things stand, and tell the staff if it lasts.",
  other_player: "That was not done, as this browser has signed in to another account since. Reload the page.",
  not_found: "There is nothing at this address.",
  too_large: "That is too long to send.",
  too_slow: "That did not reach the house in time, and was not done. Try again.",
  incomplete_body: "That did not reach the house whole, and was not done. Try again.",
};

/** The codes of refusals that name a request's fields, which a person at a page never sees. */
const aboutFields = /^(invalid_(json|value|parameter|request|cursor|client_seed|server_seed|idempotency_key)|unknown_(field|move|kind)|missing_field|idempotency_key_reused)$/;

/**
 * @param {string} code
 * @returns {string | undefined} Nothing, if the server's own sentence will do.
 */
export const plainRefusal = (code) =>
  sentences[code] ?? (aboutFields.test(code) ? "The house could not make sense of that, and did nothing. Check what you entered, or reload the page." : undefined);
