import { all } from "./elements.js";
import { homeState } from "./state.js";

/** Fetches the viewer if the page has a scene, and keeps each card's Output, Input and so on in the state. */
export function startScenes() {
  if (document.querySelector("scene-view")) import("../viewer/scene-view.js");
  for (const [at, card] of all(document, "scene-view[states]").entries()) {
    const prefix = `${at + 1}.`;
    const isOwn = (/** @type {string} */ entry) => entry.startsWith(prefix);
    card.addEventListener("scene-select", () => {
      const others = homeState.read().scene.filter((entry) => !isOwn(entry));
      homeState.push({ scene: [...others, prefix + card.getAttribute("selected")] });
    });
    homeState.watch(({ scene }) =>
      card.setAttribute("selected", scene.find(isOwn)?.slice(prefix.length) ?? ""),
    );
  }
}
