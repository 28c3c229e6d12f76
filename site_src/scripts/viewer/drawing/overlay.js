import {
  Box3,
  BoxGeometry,
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  Ray,
  Vector3,
} from "three";
import { centreOf, point } from "../camera/pose.js";
import { exposeToDaylight } from "./daylight.js";

/**
 * @import { Camera } from "three"
 * @import { Bounds } from "../camera/pose.js"
 * @typedef {Bounds & { color: string, label?: string, solid?: boolean, opacity?: number }} OverlayBox
 */

/** An outline's thickness, as a share of the framing's radius. */
const BEAM = 0.007;
const HIDDEN_BEAM_OPACITY = 0.3;
const LABEL_HEIGHT = 18;

const cube = new BoxGeometry();

/** Coloured boxes in the scene, and their labels on top of the picture. */
export class Overlay extends Group {
  #boxes;

  /** @param {OverlayBox[]} boxes with colours as rgb() @param {number} radius of the framing */
  constructor(boxes, radius) {
    super();
    this.#boxes = boxes;
    for (const box of boxes) if (box.solid) this.add(solid(box));
    exposeToDaylight(this);
    const outlined = boxes.filter((box) => !box.solid);
    if (outlined.length) this.add(...outlines(outlined, radius * BEAM));
  }

  /**
   * Nearer labels come first. One that would cover another, or whose box is hidden, is left out.
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {number} density canvas pixels per CSS pixel
   */
  drawLabels(context, camera, density) {
    const labelled = this.#boxes
      .filter((box) => box.label)
      .map((box) => ({ box, anchor: anchorOf(box, camera.position) }))
      .filter(({ box, anchor }) => !box.solid || !this.#hides(anchor, camera.position, box))
      .map(({ box, anchor }) => ({ box, place: anchor.project(camera) }))
      .filter(({ place }) => Math.abs(place.z) < 1)
      .sort((a, b) => a.place.z - b.place.z);
    if (!labelled.length) return;

    context.save();
    context.scale(density, density);
    context.font = `600 11px ${getComputedStyle(context.canvas).fontFamily}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    /** @type {{ x: number, y: number, width: number }[]} */
    const drawn = [];
    for (const { box, place } of labelled) {
      const text = String(box.label);
      const x = ((1 + place.x) / 2) * (context.canvas.width / density);
      const y =
        ((1 - place.y) / 2) * (context.canvas.height / density) - (box.solid ? 0 : LABEL_HEIGHT / 2 + 2);
      const width = Math.max(LABEL_HEIGHT, context.measureText(text).width + 10);
      const covers = drawn.some(
        (other) => Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < LABEL_HEIGHT,
      );
      if (covers) continue;
      drawn.push({ x, y, width });
      context.beginPath();
      context.roundRect(x - width / 2, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT, LABEL_HEIGHT / 2);
      context.fillStyle = "rgb(18 22 30 / 82%)";
      context.fill();
      context.fillStyle = "#fff";
      context.fillText(text, x, y + 0.5);
    }
    context.restore();
  }

  dispose() {
    for (const mesh of /** @type {Mesh<BoxGeometry, MeshBasicMaterial>[]} */ (this.children)) {
      mesh.material.dispose();
      if (mesh instanceof InstancedMesh) mesh.dispose();
    }
  }

  /** @param {Vector3} anchor @param {Vector3} eye @param {OverlayBox} own */
  #hides(anchor, eye, own) {
    const outward = new Ray(anchor, eye.clone().sub(anchor).normalize());
    return this.#boxes.some(
      (box) => box !== own && box.solid && (box.opacity ?? 1) > 0.5 && outward.intersectsBox(boxOf(box)),
    );
  }
}

/** @param {Bounds} bounds */
const boxOf = ({ min, max }) => new Box3(new Vector3(...min), new Vector3(...max));

/** Where a label sits: on a solid's surface, facing the eye, or on top of an outline. @param {OverlayBox} box @param {Vector3} eye */
function anchorOf(box, eye) {
  const centre = new Vector3(...centreOf(box));
  if (!box.solid) return centre.setY(box.max[1]);
  return new Ray(eye, centre.clone().sub(eye).normalize()).intersectBox(boxOf(box), new Vector3()) ?? centre;
}

/** @param {OverlayBox} box */
function solid(box) {
  const { color, opacity = 1 } = box;
  const transparent = opacity < 1;
  const material = new MeshStandardMaterial({
    color,
    roughness: 0.7,
    opacity,
    transparent,
    depthWrite: !transparent,
  });
  const mesh = new Mesh(cube, material);
  mesh.position.fromArray(centreOf(box));
  boxOf(box).getSize(mesh.scale);
  return mesh;
}

/**
 * WebGL's lines are one pixel wide, so each edge is a thin beam. A faint copy shows through the scene.
 * @param {OverlayBox[]} boxes
 * @param {number} thickness
 */
function outlines(boxes, thickness) {
  const beams = boxes.flatMap((box) => edgesOf(box).map((edge) => ({ edge, color: new Color(box.color) })));
  const faint = { transparent: true, opacity: HIDDEN_BEAM_OPACITY, depthTest: false };
  return [{}, faint].map((look) => {
    const mesh = new InstancedMesh(cube, new MeshBasicMaterial({ toneMapped: false, ...look }), beams.length);
    beams.forEach(({ edge, color }, index) => {
      const size = point((axis) => edge.max[axis] - edge.min[axis] + thickness);
      mesh.setMatrixAt(index, new Matrix4().makeScale(...size).setPosition(...centreOf(edge)));
      mesh.setColorAt(index, color);
    });
    return mesh;
  });
}

/** The twelve edges, each as a box of no thickness. @param {Bounds} box @returns {Bounds[]} */
function edgesOf({ min, max }) {
  /** @param {number} corner one bit per axis */
  const at = (corner) => point((axis) => (corner & (1 << axis) ? max : min)[axis]);
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [1, 2, 4].filter((bit) => !(corner & bit)).map((bit) => ({ min: at(corner), max: at(corner | bit) })),
  );
}
