// Where the window stands as the reader goes from one case or view to another.

/**
 * A link far down the page leads to the top of what it opens, and Back leads to where that link was.
 * The browser cannot do the second, as the view is drawn after it has tried.
 * @param {HTMLElement} view
 * @returns {(place: string) => void} Call it after each draw, with a name for what is shown.
 */
export function scrollKeeper(view) {
  /** @type {Map<string, number>} */
  const offsets = new Map();
  let shown = "";
  let isReturning = false;
  const remember = () => view.ariaBusy !== "true" && offsets.set(shown, scrollY);
  addEventListener("scroll", remember, { passive: true });
  addEventListener("popstate", () => {
    isReturning = true;
  });

  return (place) => {
    if (shown && place !== shown) {
      const top = isReturning ? offsets.get(place) : undefined;
      if (top !== undefined || view.getBoundingClientRect().top < 0)
        scrollTo({ top: top ?? 0, behavior: "instant" });
    }
    offsets.set(place, scrollY);
    shown = place;
    isReturning = false;
  };
}
