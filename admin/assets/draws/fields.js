// The upload's fields, which the server's advice names as flags of `baize lotto import`.

/** @type {Record<string, string>} */
export const labels = { lottery: "Lottery", dates: "Order of dates", columns: "Columns" };

/** @param {string} advice */
export const nameFields = (advice) => advice
  .replace(/, or \w+ on the upload page,/g, "")
  .replace(/give --dates (day|month)-first/g, `choose “$1 first” under “${labels.dates}”`)
  .replace(/--dates (day|month)-first/g, "the $1 first")
  .replace(/cannot be told apart: the date is .*/, `$&. Choose an “${labels.dates}”.`)
  .replace(/--(lottery|dates|columns)(?![\w-])/g, (_, flag) => `“${labels[flag]}”`);
