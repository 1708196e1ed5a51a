export { build } from "/assets/plain-board.js";
