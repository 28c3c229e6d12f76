// The inspector's panels that every kind of scene has.
import { counted, element, iconButton, refill } from "../shared/elements.js";
import { point } from "../viewer/camera/pose.js";
import { button, checkbox, choice, section, slider } from "./fields.js";
import { markText } from "./marks.js";

/**
 * @import { Bounds } from "../viewer/camera/pose.js"
 * @import { SceneView } from "../viewer/scene-view.js"
 * @import { Inspector } from "./inspector.js"
 */

/** @param {Inspector} inspector @param {string} selectName */
export function marksPanel(inspector, selectName) {
  const note = element("input", {
    class: "field",
    placeholder: "Text of the note",
    "aria-label": "Text of the note",
    hidden: true,
  });
  note.addEventListener("input", () => {
    inspector.note = note.value;
  });
  const list = element("ul", { class: "inspector-marks", "aria-live": "polite" });
  const hint = element("p", { class: "muted", hidden: true });
  inspector.addEventListener("change", () => {
    const { pointsLacking, catalogue } = inspector;
    const [noun, where] = catalogue.hasAtoms ? ["atom", ", in the scene or in the list"] : ["point", ""];
    hint.hidden = !pointsLacking;
    hint.textContent = `Choose ${counted(pointsLacking, noun)}${where}.`;
    const items = inspector.marks.map((mark) => {
      const text = markText(mark, inspector.unit);
      const remove = () => inspector.change({ marks: inspector.marks.filter((other) => other !== mark) });
      const between = mark.points.length > 1 && element("span", { class: "muted" }, mark.text);
      return element(
        "li",
        {},
        element("b", {}, text),
        between,
        iconButton("close", `Remove ${text}`, remove),
      );
    });
    refill(list, items);
  });
  const tools = {
    select: selectName,
    distance: "Distance",
    angle: "Angle",
    dihedral: "Dihedral",
    note: "Note",
  };
  const chooser = choice("What a click does", tools, (tool) => {
    note.hidden = tool !== "note";
    inspector.use(tool);
  });
  chooser.classList.add("tight");
  return section("Click the scene to place or select", chooser, note, hint, list);
}

/** The names of what is selected, over the scene, where the reader is looking. @param {Inspector} inspector */
export function selectionCaption(inspector) {
  const caption = element("p", { class: "inspector-selected", role: "status" });
  inspector.addEventListener("change", () => {
    const { selection } = inspector;
    const others = selection.length > 1 && element("span", {}, ` and ${selection.length - 1} more`);
    refill(caption, selection.length > 0 && element("b", {}, selection.at(-1)?.name), others);
  });
  return caption;
}

/** @param {Inspector} inspector @param {Bounds} bounds in the source's coordinates */
export function clipPanel(inspector, { min, max }) {
  const cut = { axis: -1, share: 0.5, flipped: false };
  /** @param {Partial<typeof cut>} changes */
  function update(changes) {
    const { axis, share, flipped } = Object.assign(cut, changes);
    settings.hidden = axis < 0;
    const origin = point((at) => min[at] + share * (max[at] - min[at]));
    const normal = point((at) => (at === axis ? (flipped ? -1 : 1) : 0));
    inspector.change({ clip: { enabled: axis >= 0, origin, normal, cap: true } });
  }
  const settings = element(
    "div",
    { hidden: true },
    slider("Position", { min: 0, max: 1, value: cut.share }, (share) => update({ share })),
    checkbox("Keep the other side", false, (flipped) => update({ flipped })),
  );
  const axes = choice("Clip axis", { off: "Off", x: "X", y: "Y", z: "Z" }, (name) =>
    update({ axis: "xyz".indexOf(name) }),
  );
  return section("Clip plane", axes, settings);
}

/** @param {Inspector} inspector @param {SceneView} view */
export function reportPanel(inspector, view) {
  const text = element("pre", { tabindex: 0 });
  const json = () => JSON.stringify(inspector.report(), null, 1);
  const copy = button("Copy", () =>
    navigator.clipboard.writeText(json()).catch(() => getSelection()?.selectAllChildren(text)),
  );
  const details = element(
    "details",
    {},
    element("summary", {}, "Camera, selection and measurements as JSON"),
    text,
    copy,
  );
  const show = () => {
    text.textContent = details.open ? json() : "";
  };
  details.addEventListener("toggle", show);
  inspector.addEventListener("change", show);
  view.addEventListener("camera-change", show);
  return details;
}
