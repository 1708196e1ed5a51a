// The form in which an admin sets the house's name, logo, games and chips.

import { Problem, randomHex } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { el, labelled } from "/assets/dom.js";
import { submitOnce } from "/assets/play/actions.js";
import { selectField } from "../fields.js";
import { sendAct } from "../send-act.js";
import { mayAct } from "../staff.js";

/** A logo is shown at 36 pixels, so this leaves enough for a sharp screen and a printed card. */
const logoSide = 256;

/**
 * Scales a picture down, so that a photograph will do and every page stays light.
 * @param {File} file
 */
async function shrunk(file) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Problem(422, { detail: "That file is not a PNG, JPEG or WebP picture." });
  });
  const scale = Math.min(1, logoSide / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/webp", quality: 0.9 });
}

/** @param {API.Settings} settings */
export function settingsForm(settings) {
  const name = el("input", { name: "house", value: settings.name, placeholder: "Baize", maxlength: 64, autocomplete: "off" });
  const announcement = el("textarea", { name: "announcement", rows: 2, maxlength: 400 }, settings.announcement);
  const logo = el("input", { type: "file", name: "logo", accept: "image/png,image/jpeg,image/webp" });
  const noLogo = el("input", { type: "checkbox", name: "no-logo" });
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([here, "UTC", settings.time_zone, ...Intl.supportedValuesOf("timeZone")])];
  const zone = selectField("time_zone", zones.map((each) => [each, each.replaceAll("_", " ") + (each === here ? " (this device’s)" : "")]), settings.time_zone);
  const refills = selectField("refills", [["any", "As often as they like"], ["daily", "Once a day"], ["none", "Never"]], settings.refills);
  const allowance = el("input", { type: "number", name: "allowance", value: settings.allowance / 100, min: 0, max: 1e6, step: 0.01, inputmode: "decimal" });
  const kinds = catalog.map(({ kind }) => el("input", { type: "checkbox", name: `game-${kind}`, value: kind, checked: settings.games.includes(kind) }));
  const trouble = el("p", { class: "bad", role: "alert" });

  const read = () => ({
    name: name.value, announcement: announcement.value, time_zone: zone.value, refills: refills.value,
    allowance: Math.round(100 * Number(allowance.value)), games: kinds.filter((box) => box.checked).map((box) => box.value),
  });
  const atFirst = new Map(Object.entries(read()));

  /** Sends only what was changed here, so as not to undo what another admin has changed meanwhile. */
  async function save() {
    const body = Object.fromEntries(Object.entries(read()).filter(([field, value]) => String(value) !== String(atFirst.get(field))));
    const file = logo.files?.[0] && await shrunk(logo.files[0]);
    await sendAct({ what: "The change of settings", method: "PATCH", path: "/admin/settings", body, unkeyed: true });
    if (file || noLogo.checked) {
      await sendAct({ what: "The change of logo", method: file ? "PUT" : "DELETE", path: "/admin/settings/logo", body: file, blobId: randomHex() });
    }
    sessionStorage.setItem(savedMark, "yes");
    location.reload();
  }

  const savedMark = "baize-settings-saved";
  const wasSaved = sessionStorage.getItem(savedMark);
  sessionStorage.removeItem(savedMark);
  return el("form", { class: "panel", id: "settings", onsubmit: submitOnce(trouble, save) }, el("fieldset", { class: "finder", disabled: !mayAct },
    el("h2", {}, "Settings"),
    el("div", { class: "sheet-choices" }, labelled("The house’s name", name), labelled("Logo: a PNG, JPEG or WebP, best square", logo)),
    settings.logo && el("label", { class: "choice" }, noLogo, "Take the logo away"),
    labelled("Announcement, at the top of players’ pages", announcement),
    el("div", { class: "sheet-choices" },
      labelled("Time zone, for days and weeks", zone), labelled("Players who are out of chips may refill", refills), labelled("Weekly allowance", allowance)),
    el("p", { class: "muted footnote" }, "A player gets the allowance when they first come in a week, from Monday. Weeks that they miss are not made up."),
    el("fieldset", {}, el("legend", { class: "muted" }, "Games that are on. One that is turned off still finishes and replays."),
      el("div", { class: "row ticks" }, kinds.map((box, i) => el("label", { class: "choice" }, box, catalog[i].title)))),
    trouble,
    mayAct && el("div", { class: "row ticks" }, el("button", { class: "primary", "data-key": "save" }, "Save"), wasSaved && el("span", { class: "good", role: "status" }, "Saved."))));
}
