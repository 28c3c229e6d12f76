import { element, refill } from "../shared/elements.js";

/**
 * One tooltip for the page, for pointer, keyboard and tap. Everything in it is set as text.
 * @typedef {{title: string, subtitle?: string, facts?: string[][], notes?: string[]}} Tip
 */

const GAP = 14;
const MARGIN = 8;

const box = element("div", { id: "tooltip", class: "tooltip", role: "tooltip", hidden: true });

/** @type {Element | null} */
let owner = null;
// Moving the focus can scroll the page from under a resting pointer, which must not close the tooltip.
let isHovered = false;

/** @param {Tip} tip */
function fill({ title, subtitle, facts = [], notes = [] }) {
  const pairs = facts.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, value)]);
  refill(
    box,
    element("strong", {}, title),
    subtitle && element("p", {}, subtitle),
    pairs.length > 0 && element("dl", {}, pairs),
    notes.map((note) => element("p", {}, note)),
  );
}

/** Below the owner, or above where there is no room, and always on the screen. @param {number} [pointerX] */
function place(pointerX) {
  if (!owner) return;
  const anchor = owner.getBoundingClientRect();
  const { offsetWidth: pageWidth, clientHeight } = document.documentElement;
  const { offsetWidth, offsetHeight } = box;
  const centre = pointerX ?? anchor.left + anchor.width / 2;
  const left = Math.min(centre + GAP, pageWidth - offsetWidth - MARGIN);
  const fitsBelow = anchor.bottom + offsetHeight + 2 * MARGIN <= clientHeight;
  const top = fitsBelow ? anchor.bottom + MARGIN : anchor.top - offsetHeight - MARGIN;
  box.style.visibility = anchor.bottom < 0 || anchor.top > clientHeight ? "hidden" : "";
  box.style.translate = `${Math.round(Math.max(MARGIN, left))}px ${Math.round(Math.max(MARGIN, top))}px`;
}

export function hideTooltip() {
  document.querySelector("[aria-describedby=tooltip]")?.removeAttribute("aria-describedby");
  owner?.removeAttribute("data-tipped");
  owner = null;
  box.hidden = true;
}

/** @param {Element} subject @param {Tip} tip */
function show(subject, tip) {
  hideTooltip();
  // Only what is inside a dialog or a full-screen element shows above it.
  (subject.closest("dialog, :fullscreen, main") ?? document.body).append(box);
  owner = subject;
  owner.setAttribute("data-tipped", "");
  fill(tip);
  box.hidden = false;
}

/**
 * Gives a tooltip to whatever matches `selector` inside `container`, now or later.
 * @param {HTMLElement} container
 * @param {string} selector
 * @param {(subject: Element) => Tip | null} describe
 * @param {(event: MouseEvent) => Element | null} [nearby] Finds a target for a pointer that is on none.
 */
export function attachTooltip(container, selector, describe, nearby) {
  /** @param {Pick<Event, "target">} event */
  function follow(event) {
    const pointer = event instanceof MouseEvent && event.clientX ? event : undefined;
    const direct = event.target instanceof Element ? event.target.closest(selector) : null;
    const subject = direct ?? (pointer && nearby?.(pointer));
    if (!subject) return hideTooltip();
    if (subject !== owner) {
      const tip = describe(subject);
      if (!tip) return hideTooltip();
      show(subject, tip);
    }
    if (subject.contains(document.activeElement)) {
      document.activeElement?.setAttribute("aria-describedby", box.id);
    }
    isHovered = pointer instanceof PointerEvent && pointer.pointerType !== "touch";
    place(pointer?.clientX);
  }
  container.addEventListener("pointermove", (event) => event.pointerType !== "touch" && follow(event));
  container.addEventListener("pointerleave", () => isHovered && hideTooltip());
  container.addEventListener("click", follow);
  container.addEventListener("focusin", follow);
  container.addEventListener("focusout", hideTooltip);
  // A script that loads on demand arrives after the pointer, tap or key that asked for it.
  const target = container.querySelector(`:is(${selector}):is(:hover, :focus-within)`);
  if (target) {
    follow({ target });
    isHovered = matchMedia("(hover)").matches;
  }
}

document.addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !owner?.contains(target)) hideTooltip();
});
document.addEventListener("scroll", () => place(), { capture: true, passive: true });
