// Opens the inspector when the address names a scene. Its code and styles load only then.

import { element, icon } from "../shared/elements.js";
import { readSettings, siteUrl } from "../shared/files.js";
import { removeModal, showFailure, showModal, showWaiting } from "../shared/modal.js";
import { sceneView } from "../shared/scenes.js";
import { gpu } from "../viewer/gpu.js";
import { explorerState } from "./state.js";

const CLOSED = { inspect: "", part: "" };
/** Between the names in the address's `part`. A name may hold any printable character. */
const SEPARATOR = "\t";
const MOST_PARTS_IN_ADDRESS = 40;

/** @type {Promise<boolean> | undefined} */
let styles;
/** @type {{dialog: HTMLDialogElement, url: string, dispose?: () => void} | undefined} */
let open;

/** Loads the styles of the inspector, the error maps and the player, once. Gives false if they failed. */
export function loadToolStyles() {
  styles ??= new Promise((settle) => {
    const href = siteUrl(readSettings().inspectorStyles);
    const onerror = () => {
      styles = undefined;
      settle(false);
    };
    document.head.append(element("link", { rel: "stylesheet", href, onload: () => settle(true), onerror }));
  });
  return styles;
}

/** @param {string} subject A model's or a reference's id. @param {string} label */
export function inspectButton(subject, label) {
  const onclick = () => explorerState.open({ ...CLOSED, inspect: subject });
  const attributes = { type: "button", class: "button inspect", "aria-label": `Inspect ${label}` };
  return element(
    "button",
    { ...attributes, "data-key": "inspect", title: "Inspect", "aria-haspopup": "dialog", onclick },
    icon("ruler"),
    element("span", {}, "Inspect"),
  );
}

/**
 * Opens the inspector on the scene that the address names, if that is on the stage.
 * @param {import("./case-view.js").Shown} shown
 * @param {{id: string, label: string, picture: {scene?: {url: string}, element: HTMLElement}}[]} subjects
 */
export async function followInspector({ track, position, entry }, subjects) {
  const { inspect, part } = explorerState.read();
  const subject = subjects.find(({ id }) => id === inspect);
  const scene = subject?.picture.scene;
  if (open?.url !== scene?.url) closeInspector();
  if (inspect && !scene) explorerState.record(CLOSED);
  if (open || !subject || !scene) return;

  const label = `${subject.label}, ${track.cases.names[position]}`;
  const dialog = showModal({ "aria-label": `Inspect ${label}` }, () => explorerState.close(CLOSED));
  showWaiting(dialog);
  open = { dialog, url: scene.url };
  const loaded = await Promise.all([
    import("../inspection/dialog.js"),
    gpu.loadEngine(),
    loadToolStyles(),
  ]).catch(() => null);
  if (open?.dialog !== dialog) return;
  if (!loaded?.[2]) return showFailure(dialog, "The inspector");

  const [{ fillInspector }, { kit }] = loaded;
  open.dispose = fillInspector(dialog, kit, {
    view: sceneView({ src: siteUrl(scene.url), label, camera: entry.camera }),
    title: label,
    selected: part ? part.split(SEPARATOR) : [],
    onSelect: (names) => explorerState.record({ part: names.slice(-MOST_PARTS_IN_ADDRESS).join(SEPARATOR) }),
  });
}

function closeInspector() {
  if (open) removeModal(open.dialog);
  open?.dispose?.();
  open = undefined;
}

// At once, and also where the address leads to a view that has no stage.
explorerState.watch(({ inspect, view }) => (!inspect || view) && closeInspector());
