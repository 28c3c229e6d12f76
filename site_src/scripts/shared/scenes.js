import { element } from "./elements.js";

/**
 * A 3D view that holds still until the reader moves it. A page that has yet to load the viewer loads it now.
 * @param {{label: string, src?: string, poster?: string, link?: string, camera?: import("../viewer/camera/pose.js").Camera | null}} settings
 */
export function sceneView({ camera, ...attributes }) {
  const view = /** @type {import("../viewer/scene-view.js").SceneView} */ (
    document.createElement("scene-view")
  );
  for (const [name, value] of Object.entries({ ...attributes, camera: camera && JSON.stringify(camera) })) {
    if (value) view.setAttribute(name, value);
  }
  view.toggleAttribute("still", true);
  if (!customElements.get("scene-view")) {
    const words = "The 3D viewer did not download. Reload the page to try again.";
    import("../viewer/scene-view.js").catch(() =>
      view.replaceWith(element("p", { class: "no-picture", role: "alert" }, words)),
    );
  }
  return view;
}
