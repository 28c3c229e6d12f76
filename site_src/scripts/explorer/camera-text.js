// A camera, as the address spells it.

import { point } from "../viewer/camera/pose.js";

/** @param {import("../viewer/camera/pose.js").Camera | null} camera */
export function cameraText(camera) {
  if (!camera) return "";
  // A scene may be tiny and far from the origin, so the digits follow the camera's distance.
  const distance = Math.hypot(...camera.position.map((value, axis) => value - camera.target[axis]));
  const decimals = Math.min(20, Math.max(0, 3 - Math.floor(Math.log10(distance))));
  const place = [...camera.position, ...camera.target].map((value) => Number(value.toFixed(decimals)));
  return [...place, Number(camera.fov.toFixed(1))].join(",");
}

/**
 * @param {string} text
 * @returns {import("../viewer/camera/pose.js").Camera | null} Null unless the text is a usable camera.
 */
export function readCamera(text) {
  const numbers = text.split(",").map(Number.parseFloat);
  if (numbers.length !== 7 || !numbers.every(Number.isFinite)) return null;
  const [position, target] = [0, 3].map((start) => point((axis) => numbers[start + axis]));
  const fov = numbers[6];
  const looksSomewhere = position.some((value, axis) => value !== target[axis]);
  return looksSomewhere && fov > 0 && fov < 180 ? { position, target, fov } : null;
}
