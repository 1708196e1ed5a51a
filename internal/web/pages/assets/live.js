// Keeps what a page shows of the house's lists up to date, by reading it again when the stream says that one has changed.

import { listen, openStream } from "./stream.js";

/**
 * Says that a list has changed with the time alone, of which the stream does not tell.
 * @param {string} list
 */
export const timeChanged = (list) => dispatchEvent(new Event(`changed:${list}`));

/**
 * Calls a function whenever one of some lists may have changed. A hidden tab waits until it is shown.
 * @param {string[]} lists As the stream names them.
 * @param {() => unknown} onChange
 */
export function onListsChanged(lists, onChange) {
  listen((event, afterGap) => {
    if (!document.hidden && (afterGap || (event.type === "lists" && event.lists.some((list) => lists.includes(list))))) onChange();
  });
  for (const list of lists) addEventListener(`changed:${list}`, onChange);
  openStream();
}

/**
 * Reads now, and returns a function that reads again. Reads never overlap, and several that are asked for meanwhile become one.
 * Only the first read's failure is thrown: nobody asked for a later one, and the next may succeed.
 * @param {() => Promise<unknown>} read
 * @param {string[]} [lists] It is also read again whenever one of these changes.
 * @returns {Promise<() => Promise<unknown>>}
 */
export async function keepFresh(read, lists) {
  // The stream opens first, so that no change falls between the two.
  if (lists) await openStream();
  let reading = read();
  let queued = false;
  function readAgain() {
    if (queued) return reading;
    queued = true;
    reading = reading.then(() => {
      queued = false;
      return read();
    }).catch(() => {});
    return reading;
  }
  if (lists) onListsChanged(lists, readAgain);
  await reading;
  return readAgain;
}

/**
 * Makes a function that passes its argument on to another, unless it equals the last one.
 * @template Value
 * @param {(value: Value) => unknown} draw
 */
export function ifChanged(draw) {
  let drawn = "";
  return async (/** @type {Value} */ value) => {
    const text = JSON.stringify(value);
    if (text === drawn) return;
    drawn = text;
    try {
      await draw(value);
    } catch (error) {
      drawn = "";
      throw error;
    }
  };
}

/**
 * Like keepFresh, for something that is drawn only when it differs from what was last drawn.
 * @template Items
 * @param {string[] | undefined} lists
 * @param {() => Promise<Items>} read
 * @param {(items: Items) => unknown} draw
 */
export function liveList(lists, read, draw) {
  const drawIfChanged = ifChanged(draw);
  return keepFresh(async () => drawIfChanged(await read()), lists);
}
