// What every page does, before its own script runs.

const menuButton = document.querySelector("button.menu");

// On a phone, the masthead's sections are a menu. A press anywhere else closes it.
addEventListener("click", ({ target }) => {
  menuButton?.setAttribute("aria-expanded", String(target === menuButton && menuButton.ariaExpanded !== "true"));
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape") menuButton?.setAttribute("aria-expanded", "false");
  // A key that is held down presses once. It would otherwise go on to press whichever button took the focus.
  if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
}, true);
