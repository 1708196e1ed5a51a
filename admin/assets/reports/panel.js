// The overview's report of a period.

import { prefix } from "/assets/api.js";
import { el, fill } from "/assets/dom.js";
import { edgeCharts, timeCharts } from "./charts.js";
import { periodBar, periodFigures } from "./period.js";

export async function reportPanel() {
  const shown = el("div", { class: "finder" });
  const bar = periodBar(async (figures) => () => {
    const { from, to, by } = figures, query = new URLSearchParams({ from, to, by });
    fill(shown, periodFigures(figures), timeCharts(figures), edgeCharts(figures),
      el("div", { class: "row ticks" },
        el("a", { class: "button", href: `/admin/report?${query}`, "data-key": "committee" }, "Report for the committee"),
        el("a", { class: "button quiet", href: `${prefix}/admin/reports?${query}&format=csv`, download: true }, "Download as CSV")));
  });
  await bar.restore();
  return el("section", { class: "panel finder", id: "period" }, el("h2", {}, "Over time"), bar.elements, shown);
}
