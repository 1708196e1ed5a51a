// A raffle's certificate, without names.

import { certificate } from "/assets/games/raffle/certificate.js";
import { readFamily, readGame } from "/assets/games/raffle/family.js";
import { ifProblem } from "/assets/api.js";
import { byId, fill, setTitle } from "/assets/dom.js";
import { showDeadEnd } from "../dead-end.js";

await readFamily(location.pathname.split("/")[2]).then(async (family) => {
  const [{ id, title }] = family;
  setTitle(`Certificate: ${title}`);
  fill(byId("page"), await certificate(family, (await readGame(id)).view, `${location.origin}/raffles/${id}`));
}, ifProblem((error) => showDeadEnd(error.message, "/raffles", "See the raffles")));
