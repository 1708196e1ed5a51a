export * from "/assets/plain-board.js";
