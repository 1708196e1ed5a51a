// The styles of the replay and of a verdict, so that a page need only import either.

import { loadStyles } from "../dom.js";

export const styled = loadStyles("/assets/replay.css");
