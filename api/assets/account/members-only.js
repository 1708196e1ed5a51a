// What a house for members shows a stranger in place of a private page.

import { byId, el, fill } from "/assets/dom.js";
import { membersPanel, readHouse } from "../house.js";
import "../me.js";
import { returnTo } from "../memory.js";

// Someone who was sent the link of one table, game or contest has come for that.
if (/\/[cg]_/.test(location.pathname)) returnTo(location.pathname + location.search);
fill(byId("page"), el("h1", {}, "For members"), membersPanel(await readHouse()));
