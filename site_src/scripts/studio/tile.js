/**
 * Give a picture a sky, a white border and a label, and return it as a JPEG.
 * @param {HTMLCanvasElement} canvas which is drawn on @param {string} label
 */
export function asTile(canvas, label) {
  const { width, height } = canvas;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const sky = context.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, "#dde6ef");
  sky.addColorStop(0.85, "#eeebe4");
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: sky });
  context.fillRect(0, 0, width, height);

  Object.assign(context, { globalCompositeOperation: "source-over", strokeStyle: "#fff", lineWidth: 4 });
  context.strokeRect(0, 0, width, height);

  context.font = "600 16px Inter, system-ui, sans-serif";
  const textWidth = Math.min(context.measureText(label).width, width - 48);
  context.fillStyle = "#ffffffe0";
  context.beginPath();
  context.roundRect(12, 12, textWidth + 24, 30, 15);
  context.fill();
  context.fillStyle = "#1a1d24";
  context.fillText(label, 24, 33, textWidth);
  return canvas.toDataURL("image/jpeg", 0.93);
}
