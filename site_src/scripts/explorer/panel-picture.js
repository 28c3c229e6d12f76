// What a panel has to look at: the saved scene, or else a render, or else the scorer's boxes alone.

import { element } from "./elements.js";
import { siteUrl } from "./files.js";
import { sceneView } from "./scenes.js";

/** @import {Media} from "./shapes.js" */

/**
 * @param {object} subject
 * @param {Media[]} subject.media Best match first.
 * @param {Pick<import("./explanations/verdicts.js").Explained, "boxes" | "boxesFitScene">} subject.why
 * @param {string} subject.label
 * @param {string} subject.absence What to say if there is nothing to see.
 * @param {string} subject.link
 * @param {import("./shapes.js").Camera | null} subject.camera
 */
export function panelPicture({ media, why, label, absence, link, camera }) {
  const scene = media.find((item) => item.scene)?.scene;
  const render = media.find((item) => item.pictures.length)?.pictures[0];
  const poster = render && siteUrl(render.url);
  const view = scene ? sceneView({ src: siteUrl(scene.url), poster, label, link, camera }) : undefined;
  const marks = view && why.boxesFitScene ? why.boxes : undefined;

  let diagram;
  if (why.boxes && !marks) {
    diagram = sceneView({ label: `Verdicts: ${label}`, link: `boxes ${link}` });
    diagram.overlay = why.boxes;
  }
  const main = view ?? (poster ? element("img", { src: poster, alt: label }) : diagram);
  return {
    element: element(
      "div",
      { class: "panel-picture" },
      main ?? element("p", { class: "no-picture" }, absence),
    ),
    isEmpty: !main,
    scene,
    view,
    /** Boxes to draw over the scene. */
    marks,
    /** Boxes that found no place in the picture. */
    spareDiagram: diagram === main ? undefined : diagram,
  };
}
