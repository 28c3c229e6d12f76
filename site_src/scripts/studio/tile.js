import { blank } from "../shared/canvas.js";

/** @param {number} width @param {number} height */
function drawnSky(width, height) {
  const context = blank({ width, height });
  const sky = context.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, "#dde6ef");
  sky.addColorStop(0.85, "#eeebe4");
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  return context.canvas;
}

/**
 * Makes a function that gives a picture a sky, a white border and a label, and returns it as a JPEG.
 * @param {string} label @param {number} width @param {number} height
 * @returns {(picture: HTMLCanvasElement) => string}
 */
export function tileMaker(label, width, height) {
  const sky = drawnSky(width, height);
  const context = blank({ width, height });
  Object.assign(context, {
    strokeStyle: "#fff",
    lineWidth: 4,
    font: "600 16px Inter, system-ui, sans-serif",
  });
  const textWidth = Math.min(context.measureText(label).width, width - 48);

  return (picture) => {
    context.drawImage(sky, 0, 0);
    context.drawImage(picture, 0, 0);
    context.strokeRect(0, 0, width, height);
    context.fillStyle = "#ffffffe0";
    context.beginPath();
    context.roundRect(12, 12, textWidth + 24, 30, 15);
    context.fill();
    context.fillStyle = "#1a1d24";
    context.fillText(label, 24, 33, textWidth);
    return context.canvas.toDataURL("image/jpeg", 0.93);
  };
}
