// The styles of the replay, which a page that shows one waits for.

import { loadStyles } from "../dom.js";

export const styled = loadStyles("/assets/replay.css");
