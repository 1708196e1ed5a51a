// The upload's fields, which the server's advice names as flags of `baize lotto import`.

/** @type {Record<string, string>} */
export const labels = { lottery: "Lottery", dates: "Order of dates", columns: "Columns" };

/** @param {string} advice */
export const nameFields = (advice) => advice
  .replace(/, or \w+ on the upload page,/g, "")
  .replace(/give --lottery as one of [\w, -]*\w/, `choose it under “${labels.lottery}”`)
  .replace(/ \(any other lottery needs a --lottery-file[^)]*\)/g, " (a lottery that is not listed must first be added to the server)")
  .replace(/add it with --lottery-file/, "it must first be added to the server")
  .replace(/"baize lotto audit --partial" audits the rest/, "Correct the file, and choose it again.")
  .replace(/give --(lottery|dates) if/g, (_, flag) => `set “${labels[flag]}” if`)
  .replace(/give --dates (day|month)-first/g, `choose “$1 first” under “${labels.dates}”`)
  .replace(/--dates (day|month)-first/g, "the $1 first")
  .replace(/cannot be told apart: the date is .*/, `$&. Choose an “${labels.dates}”.`)
  .replace(/--(lottery|dates|columns)(?![\w-])/g, (_, flag) => `“${labels[flag]}”`);
