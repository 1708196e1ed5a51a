// Who is in a new raffle.

import { listFields } from "../list-fields.js";
import { listPicker } from "./columns.js";
import { listPreview, totals } from "./preview.js";

export const entrantFields = () => listFields({
  path: "/admin/raffles/preview", source: "Who is in it", most: "100,000 entrants", picker: listPicker, totals, show: listPreview,
  note: "Give names, names with counts, stubs and names, or sold tickets as in “1-500, except 17 and 230-240”. Names are kept out of the public log, and can be erased after the draw.",
  without: {
    choice: "Players enter themselves", note: "Each can enter once on the raffle's page, until the close.", missing: "Give a list, or let players enter themselves.",
  },
});
