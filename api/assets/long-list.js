// Lists that grow by a page at a press.

import { getFirst } from "/assets/api.js";
import { keepPlace } from "/assets/place.js";
import { actionButton } from "./actions.js";

const pageSize = 25;

/**
 * A list that keeps its length when it is read again, or returned to with Back. Its button `older` is hidden at the list's end.
 * @param {string} path
 * @param {string} label The button's text.
 * @param {() => Promise<unknown>} showAgain Calls `read`, and draws what it gives.
 * @param {string} [name] Tells it from another list of the same path on the page.
 */
export function longList(path, label, showAgain, name = path) {
  /** @type {number} */
  let rows = history.state?.[name] ?? pageSize;
  const older = actionButton(label, { "data-key": "older" }, () => {
    rows += pageSize;
    keepPlace({ [name]: rows });
    return showAgain();
  });

  /** @param {Record<string, string | boolean>} [query] */
  async function read(query) {
    const { items, next } = await getFirst(path, query, rows);
    older.hidden = !next;
    return items;
  }
  return { older, read };
}
