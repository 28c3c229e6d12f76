// What a panel has to look at: what the result shows, or else the scorer's boxes alone.

import { Showing } from "../artifacts/showing.js";
import { element } from "../shared/elements.js";
import { sceneView } from "../shared/scenes.js";
import { boundsAround } from "../viewer/camera/pose.js";
import { SceneView } from "../viewer/scene-view.js";

/**
 * @import {ViewSettings} from "../artifacts/showing.js"
 * @import {MediaEntry} from "../types/site-shared.js"
 * @typedef {ReturnType<import("./outputs/outputs.js").Outputs["arrange"]>} Arranged
 */

/**
 * @param {object} subject
 * @param {MediaEntry[]} subject.media Best match first.
 * @param {Pick<import("./explanations/verdicts.js").Explained, "boxes" | "boxesFitScene">} subject.why
 * @param {string} subject.label
 * @param {string} subject.absence What to say if there is nothing to see.
 * @param {string} subject.link
 * @param {import("../viewer/camera/pose.js").Camera | null} subject.camera
 * @param {(showing: Showing, settings: ViewSettings) => Arranged | undefined} [subject.arrange]
 * Chooses among the works, where there may be several.
 */
export function panelPicture({ media, why, label, absence, link, camera, arrange }) {
  const showing = new Showing(media);
  const settings = { label, link, camera };
  const arranged = arrange?.(showing, settings);
  const { work, main: shown } = arranged ?? { work: showing.work, main: showing.mainView(settings) };
  const view = shown instanceof SceneView ? shown : undefined;
  const marks = view && why.boxesFitScene ? why.boxes : undefined;

  let diagram;
  if (why.boxes && !marks) {
    diagram = sceneView({ label: `Verdicts: ${label}`, link: `boxes ${link}` });
    diagram.overlay = why.boxes;
  }
  const main = shown ?? diagram;
  return {
    element: element(
      "div",
      { class: "panel-picture" },
      main ?? element("p", { class: "no-picture" }, absence),
      arranged?.tag,
    ),
    isEmpty: !main,
    work,
    scene: work?.isScene ? work : undefined,
    view,
    /** A 3D view with the box to frame it on. */
    sight: view && work?.focus && { view, focus: work.focus },
    diagramSight:
      diagram && why.boxes?.length ? { view: diagram, focus: boundsAround(why.boxes) } : undefined,
    /** The result's code and texts. */
    others: arranged?.others,
    /** Boxes to draw over the scene. */
    marks,
    /** Boxes that found no place in the picture. */
    spareDiagram: diagram === main ? undefined : diagram,
  };
}
