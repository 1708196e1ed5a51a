// Lets a browser's tabs tell one another that the player's name or balance has changed.

const tabs = new BroadcastChannel("baize.player");

export const tellOtherTabs = () => tabs.postMessage("changed");

/** @param {() => unknown} listener It is not called in a hidden tab, which reads again when it is shown. */
export const onChangeInOtherTab = (listener) => tabs.addEventListener("message", () => document.hidden || listener());
