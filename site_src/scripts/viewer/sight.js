/**
 * @typedef {object} Sight
 * @property {boolean} [visible] some of the element is on the screen
 * @property {boolean} [near] it is within a short scroll of the screen
 * @property {{ width: number, height: number }} [size] in CSS pixels
 */

const NEAR_MARGIN = "300px";

/** @type {Map<Element, (sight: Sight) => void>} */
const listeners = new Map();

/** @param {"visible" | "near"} key @param {IntersectionObserverInit} options */
const intersections = (key, options) =>
  new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) listeners.get(target)?.({ [key]: isIntersecting });
  }, options);

const observers = [
  intersections("visible", {}),
  // In a frame from another origin, as on the Hub, a margin counts only with an explicit root.
  intersections("near", { root: document, rootMargin: NEAR_MARGIN }),
  new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      listeners.get(target)?.({ size: { width: contentRect.width, height: contentRect.height } });
    }
  }),
];

/** @param {Element} element @param {(sight: Sight) => void} listener told what has changed */
export function watch(element, listener) {
  listeners.set(element, listener);
  for (const observer of observers) observer.observe(element);
}

/** @param {Element} element */
export function unwatch(element) {
  listeners.delete(element);
  for (const observer of observers) observer.unobserve(element);
}
