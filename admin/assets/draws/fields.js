// The upload's fields, which the notes on a file name as flags of `baize lotto import`.

/** @type {Record<string, string>} */
export const labels = { lottery: "Lottery", dates: "Order of dates" };

/** @param {string} note */
export const nameFields = (note) => note
  .replace(/give --dates (day|month)-first/, `choose “$1 first” under “${labels.dates}”`)
  .replace("give --lottery", `set “${labels.lottery}”`)
  .replace("name the columns with --columns", "change what the columns are taken for");
