// Says so when a script or a style sheet does not arrive. It is no module, so that it is listening before any is fetched.

{
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
  const tell = async () => {
    await parsed;
    const panel = /** @type {HTMLElement} */ (document.getElementById("incomplete"));
    panel.querySelector("button")?.addEventListener("click", () => location.reload());
    panel.hidden = false;
  };
  addEventListener("error", ({ target }) => {
    if (target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel === "stylesheet")) tell();
  }, { capture: true });
  addEventListener("import-failed", tell);
}
