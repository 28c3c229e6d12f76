// What the heat map's shades and patterns mean.

import { counted, element } from "../shared/elements.js";
import { statusesIn } from "../shared/results.js";

/** @param {import("../types/site-explorer-data.js").HeatMapIndex} map */
export function heatLegend({ worst, best, statuses, outliers: [worse, better] }) {
  const shades = [..."0123456789"].map((shade) =>
    element("i", { "data-shade": shade, style: `--shade: ${shade}` }),
  );
  const marks = statusesIn(statuses)
    .filter(({ word }) => word)
    .map(({ letter, word }) => element("span", {}, element("i", { "data-status": letter }), word));
  const ramp = [
    worse ? `${worst} or worse ` : `Worst ${worst} `,
    element("span", { class: "ramp" }, shades),
    better ? ` ${best} or better` : ` Best ${best}`,
  ];
  const beyond =
    worse + better > 0 && element("span", {}, `${counted(worse + better, "outlier")} beyond the scale`);
  return element("p", { class: "heat-legend" }, element("span", {}, ramp), beyond, marks);
}
