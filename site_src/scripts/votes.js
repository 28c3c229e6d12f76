// The matrices of win rates on the home page. Each loads as it nears the screen.

import { element, refill, textButton } from "./shared/elements.js";
import { loadJson } from "./shared/files.js";
import { winRates } from "./votes/matrix.js";

/** @param {HTMLElement} chart */
async function show(chart) {
  const view = /** @type {HTMLElement} */ (chart.querySelector(".win-rates-view"));
  view.ariaBusy = "true";
  const rates = await loadJson(chart.dataset.src ?? "").catch(() => null);
  const retry = textButton("Retry", () => show(chart));
  refill(
    view,
    rates
      ? winRates(rates, chart.dataset.name ?? "")
      : element("p", { role: "alert" }, "The win rates did not download. ", retry),
  );
  view.ariaBusy = "false";
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      show(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "800px" },
);
for (const chart of document.querySelectorAll(".win-rates")) observer.observe(chart);
