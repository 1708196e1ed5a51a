// The dialog with a game's rules and odds.

import { dialog, el, termList } from "/assets/dom.js";
import { words } from "/assets/format.js";

/** @import { Game } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */

/**
 * @param {API.GameKind} kind
 * @param {BoardModule} module
 * @param {Game | undefined} game
 */
export async function showRules(kind, module, game) {
  const plain = () => termList(kind.moves.map((move) => [words(move.type), move.summary]));
  dialog("Rules and odds", el("p", {}, kind.summary), module.rules ? await module.rules(/** @type {never} */ (game)) : plain());
}
