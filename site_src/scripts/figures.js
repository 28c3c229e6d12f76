// The figures in prose. Without this script they all still show, and each video has its own controls.
import { carouselButtons } from "./figures/carousel.js";
import { startEnlarging } from "./figures/enlarging.js";
import { motionButtons } from "./figures/motion.js";
import { element } from "./shared/elements.js";

for (const figure of document.querySelectorAll(".prose figure:not(figure figure)")) {
  const [previous, next] = carouselButtons(figure);
  const buttons = [previous, ...motionButtons(figure), next].filter(Boolean);
  if (buttons.length) {
    const controls = element("div", { class: "figure-controls" }, buttons);
    figure.insertBefore(controls, figure.querySelector(":scope > figcaption"));
  }
  for (const picture of figure.querySelectorAll("img")) {
    if (!picture.closest("a, scene-view")) startEnlarging(picture);
  }
}
