/** @type {CanvasRenderingContext2D | undefined} */
let swatch;

/**
 * Turn any CSS colour, variables included, into the rgb() that it has inside `element`.
 * @param {string} colour
 * @param {HTMLElement} element
 */
export function resolveColour(colour, element) {
  const probe = element.appendChild(document.createElement("span"));
  probe.style.color = colour;
  // The computed value may be in another colour space, and a canvas converts it.
  swatch ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  swatch.clearRect(0, 0, 1, 1);
  swatch.fillStyle = getComputedStyle(probe).color;
  swatch.fillRect(0, 0, 1, 1);
  probe.remove();
  return `rgb(${swatch.getImageData(0, 0, 1, 1).data.slice(0, 3).join(",")})`;
}

/** @param {() => void} listener called when the page may have changed its theme */
export function onThemeChange(listener) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener);
  new MutationObserver(listener).observe(document.documentElement, { attributeFilter: ["data-theme"] });
}
