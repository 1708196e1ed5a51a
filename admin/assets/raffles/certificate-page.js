// The organiser's copy of a raffle's certificate, which has the winners' names.

import { fill, setTitle } from "/assets/dom.js";
import { certificate } from "/assets/games/raffle/certificate.js";
import { openPage, pageId } from "../staff.js";
import { readLabelled } from "./family.js";

await openPage(async (page) => {
  const { family, view } = await readLabelled(pageId);
  setTitle(`Certificate: ${view.title}`);
  fill(page, await certificate(family, view, family[0].link));
});
