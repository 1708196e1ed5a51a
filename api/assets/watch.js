// Noticing that the player may have been changed elsewhere: in another tab, on another device, by staff or by a draw.

/** The server has no stream of a player's changes, so a page that is being looked at asks this often. */
const askEveryMs = 15_000;

const tabs = new BroadcastChannel("baize.player");

export const tellOtherTabs = () => tabs.postMessage("changed");

/** @param {() => Promise<unknown>} read Calls never overlap, and a change during one leads to one more. */
export function watchForChanges(read) {
  let reading = Promise.resolve();
  let asked = false;
  function ask() {
    if (document.hidden || asked) return;
    asked = true;
    reading = reading.then(async () => {
      asked = false;
      await read().catch(() => {}); // nobody pressed anything, and the next read may do better
    });
  }
  tabs.addEventListener("message", ask);
  document.addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  addEventListener("focus", ask);
  setInterval(ask, askEveryMs);
}
