/** @import { Camera, Object3D, Scene, WebGLRenderer } from "three" */

const CHOSEN = 2;

/**
 * Draw only these objects of a scene, under all its lights. With other lights than in the frame's other
 * passes, three.js would look up every program again.
 * @param {WebGLRenderer} renderer @param {Scene} scene @param {Camera} camera @param {Object3D[]} objects
 */
export function renderOnly(renderer, scene, camera, objects) {
  const all = [...objects, ...scene.getObjectsByProperty("isLight", true)];
  const chosen = all.filter(({ layers }) => layers.isEnabled(0));
  for (const { layers } of chosen) layers.enable(CHOSEN);
  camera.layers.set(CHOSEN);
  renderer.render(scene, camera);
  camera.layers.set(0);
  for (const { layers } of chosen) layers.disable(CHOSEN);
}
