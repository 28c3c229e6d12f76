/**
 * A blank canvas's context.
 * @param {{width: number, height: number}} size
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function blank({ width, height }, settings) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}
