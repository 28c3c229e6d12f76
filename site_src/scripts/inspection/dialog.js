// The explorer's inspector: one scene, large, with its tools. It loads when a reader first asks for it.
import { element, iconButton, refill } from "../shared/elements.js";
import { point } from "../viewer/camera/pose.js";
import { button } from "./fields.js";
import { Inspector } from "./inspector.js";
import { Lens } from "./lens.js";
import { clipPanel, marksPanel, reportPanel, selectionCaption } from "./panels.js";
import { partsPanel } from "./parts-panel.js";

/**
 * @import { Bounds } from "../viewer/camera/pose.js"
 * @import { Manifest } from "../types/artifacts-manifest.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 *
 * @typedef {object} Tools What the inspector offers for one kind of scene.
 * @property {string} [selectName] What a plain click is called, if not "Select".
 * @property {HTMLElement[]} [below] Under the view.
 * @property {(HTMLElement | null)[]} panels Beside it.
 */

/** A press that travels further than this is a drag of the camera. */
const CLICK_PIXELS = 5;

/**
 * Fills an open dialog. Gives a function that frees what the inspector holds.
 * @param {HTMLDialogElement} dialog
 * @param {import("./state.js").Kit} kit
 * @param {object} settings
 * @param {SceneView} settings.view A new view, not yet in the page.
 * @param {string} settings.title
 * @param {string[]} settings.selected The names to start with.
 * @param {(names: string[]) => void} settings.onSelect
 */
export function fillInspector(dialog, kit, { view, title, selected, onSelect }) {
  const lens = new Lens(kit);
  const inspector = new Inspector(view, lens);
  const tools = element(
    "div",
    { class: "inspector-tools" },
    element("p", { class: "muted" }, "The tools appear once the scene has loaded."),
  );
  const slices = element("div", { class: "inspector-slices" });
  const close = iconButton("close", "Close", () => dialog.close());
  Object.assign(dialog, { className: "inspector", report: () => inspector.report() });

  // A preview has no part names, and a volume's mask comes last.
  view.addEventListener("scene-status", async function ready() {
    const { manifest } = view;
    const isWhole = view.dataset.stage === "textures" || view.dataset.problem === "textures";
    if (!isWhole || !manifest) return;
    view.removeEventListener("scene-status", ready);
    const [{ selectName = "Select", below, panels }, failure] = await Promise.all([
      toolsFor(inspector, lens),
      loadNames(inspector),
    ]);
    refill(slices, below);
    refill(
      tools,
      failure,
      marksPanel(inspector, selectName),
      panels ?? (lens.parts && partsPanel(inspector)),
      clipPanel(inspector, sourceBounds(lens, manifest)),
      reportPanel(inspector, view),
    );
    inspector.addEventListener("change", () => {
      if (dialog.open) onSelect(inspector.selection.map(({ name }) => name));
    });
    if (selected.length) inspector.select(inspector.catalogue.named(selected));
  });
  view.lens = lens;
  dialog.replaceChildren(
    element("header", {}, element("h2", {}, title), close),
    element("div", { class: "inspector-stage" }, view, selectionCaption(inspector), slices),
    tools,
  );
  close.focus();
  listenForPicks(/** @type {HTMLCanvasElement} */ (view.querySelector("canvas")), lens, inspector);
  return () => lens.dispose();
}

/** @param {string} text @param {() => void} retry */
const failureNotice = (text, retry) =>
  element("p", { class: "notice", role: "alert" }, text, button("Retry", retry));

/** @param {Inspector} inspector @param {Lens} lens @returns {Promise<Partial<Tools>>} */
async function toolsFor(inspector, { model }) {
  // A browser may remember a failed import until the page is loaded again.
  const failed = () => ({ panels: [failureNotice("Some tools did not download.", () => location.reload())] });
  return model?.loadTools?.(inspector).catch(failed) ?? {};
}

/** Gives a notice if the atoms fail, since a measurement would then miss them. @param {Inspector} inspector */
async function loadNames(inspector) {
  const notice = failureNotice("The atoms did not download, so measurements do not snap to them.", () =>
    inspector.loadNames().then(
      () => notice.remove(),
      () => {},
    ),
  );
  return inspector.loadNames().then(
    () => null,
    () => notice,
  );
}

/** A click, or Enter for what is in the middle of the view. @param {HTMLCanvasElement} canvas @param {Lens} lens @param {Inspector} inspector */
function listenForPicks(canvas, lens, inspector) {
  /** @param {number} x @param {number} y */
  const pick = (x, y) => inspector.touch(lens.pick(x, y, canvas.clientWidth, canvas.clientHeight));
  let pressed = [0, 0];
  canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
    pressed = [offsetX, offsetY];
  });
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    if (Math.hypot(offsetX - pressed[0], offsetY - pressed[1]) < CLICK_PIXELS) pick(offsetX, offsetY);
  });
  canvas.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") pick(canvas.clientWidth / 2, canvas.clientHeight / 2);
  });
}

/** @param {Lens} lens @param {Manifest} manifest @returns {Bounds} */
function sourceBounds(lens, { focus }) {
  const [a, b] = [focus.min, focus.max].map(([x, y, z]) => lens.toSource({ x, y, z }));
  return {
    min: point((axis) => Math.min(a[axis], b[axis])),
    max: point((axis) => Math.max(a[axis], b[axis])),
  };
}
