// The fields in which a person types a ticket or a result.

import { Problem } from "/assets/api.js";
import { el, labelled } from "/assets/dom.js";
import { ballsName } from "./lotteries.js";

/**
 * Anything may stand between numbers. A letter against a digit, as in "1O", is refused as a typing mistake.
 * @param {string} text
 */
function numbersIn(text) {
  const parts = (text.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? []).filter((part) => /\p{N}/u.test(part));
  const slip = parts.find((part) => !/^\d{1,3}$/.test(part));
  if (slip) throw new Problem(0, { detail: `“${slip}” is not a ball's number. Put a space or a comma between the numbers.` });
  return parts.map(Number);
}

/**
 * @param {API.Lottery} lottery
 * @param {number} whites How many white balls are wanted.
 * @param {number} specials How many special balls are wanted.
 * @param {boolean} [apart] Whether the special balls have a field of their own.
 */
export function ballFields(lottery, whites, specials, apart = specials > 0) {
  // A phone's "numeric" keys have nothing to put between two numbers.
  const [white, special] = ["white", "specials"].map((name) => el("input", { name, inputmode: "decimal", autocomplete: "off", maxlength: 200 }));
  white.placeholder = "As in 3 14 25";
  const element = el("div", { class: "lotto-fields" },
    labelled(`${whites} ${ballsName(lottery, "white", whites)}`, white),
    apart && labelled(`${specials} ${ballsName(lottery, "special", specials)}`, special));

  function read() {
    const balls = { white: numbersIn(white.value), specials: numbersIn(special.value) };
    if (balls.white.length === 0) throw new Problem(0, { detail: `Type the numbers of the ${whites} ${ballsName(lottery, "white", whites)}.` });
    // A whole line, pasted into the first field, ends with its special balls.
    if (balls.specials.length === 0 && balls.white.length === whites + specials) balls.specials = balls.white.splice(whites);
    return balls;
  }

  /** @param {URLSearchParams} query */
  function fillFrom(query) {
    const [first, second] = ["white", "specials"].map((name) => query.get(name)?.replaceAll(",", " ") ?? "");
    [white.value, special.value] = apart ? [first, second] : [`${first} ${second}`.trim(), ""];
  }

  return { element, read, fillFrom };
}
