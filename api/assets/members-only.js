// What a house for members shows a stranger in place of a private page. Signing in leads back to that page.

import { byId, el, fill } from "../dom.js";
import { membersPanel, readHouse } from "./house.js";
import "./me.js";
import { returnTo } from "./memory.js";

returnTo(location.pathname + location.search);
fill(byId("page"), el("h1", {}, "For members"), membersPanel(await readHouse()));
