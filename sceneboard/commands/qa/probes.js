// Runs in every checked page, ahead of its own scripts. visit.py calls these functions by name.
(() => {
  const SAMPLE = { width: 96, height: 72 };

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  /** @param {Element | null} element */
  const isPainted = (element) =>
    Boolean(element?.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  /** @param {Element | null} image */
  const hasPicture = (image) => image instanceof HTMLImageElement && image.naturalWidth > 0;
  const frame = () => new Promise(requestAnimationFrame);
  const sharedContext = () =>
    /** @type {HTMLCanvasElement | undefined} */ (all("canvas[data-scene-renderer]")[0])?.getContext(
      "webgl2",
    );

  /**
   * Only an observer knows about clipping by ancestors.
   * @param {string} selector
   * @returns {Promise<HTMLElement[]>}
   */
  async function onScreen(selector) {
    const elements = all(selector);
    if (!elements.length) return [];
    return new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        observer.disconnect();
        const seen = entries.filter((entry) => entry.intersectionRatio > 0 && isShown(entry.target));
        resolve(seen.map((entry) => /** @type {HTMLElement} */ (entry.target)));
      });
      for (const element of elements) observer.observe(element);
    });
  }

  /** @param {Element} element */
  function describe(element) {
    const name = element.getAttribute("label") || element.getAttribute("src");
    const mark = element.id ? `#${element.id}` : [...element.classList].map((part) => `.${part}`).join("");
    return name ? `${element.localName} "${name}"` : element.localName + mark;
  }

  /** A fade is cut short, so that what is measured is where it ends. */
  function endTransitions() {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
    }
  }

  /**
   * A small copy of a view's picture, as RGBA bytes.
   * @param {Element} view
   */
  function sample(view, canvas = view.querySelector("canvas")) {
    const { width, height } = SAMPLE;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    if (!copy) return [];
    copy.imageSmoothingQuality = "high";
    if (canvas?.width && canvas.height) copy.drawImage(canvas, 0, 0, width, height);
    return [...copy.getImageData(0, 0, width, height).data];
  }

  /** @param {HTMLElement} view */
  function viewFacts(view, picture = view.querySelector("canvas")) {
    endTransitions();
    const poster = view.querySelector("img");
    return {
      name: describe(view),
      state: view.dataset.state ?? "",
      problem: view.dataset.problem ?? "",
      paused: view.dataset.context === "lost",
      drawn: isPainted(view.querySelector("canvas")) && sample(view, picture).some(Boolean),
      poster_lost: view.hasAttribute("poster") && !(isPainted(poster) && hasPicture(poster)),
      message: view.querySelector("[role=status]")?.textContent?.trim() ?? "",
    };
  }

  /** @param {HTMLElement} element a view or an image */
  function isLoading(element) {
    if (element instanceof HTMLImageElement) return !element.complete;
    return !["ready", "failed", "unsupported"].includes(element.dataset.state ?? "");
  }

  /** @param {number} share from 0 at the top of the page to 1 at its foot */
  function scrollToShare(share) {
    scrollTo({ top: share * (document.documentElement.scrollHeight - innerHeight), behavior: "instant" });
  }

  /** @param {Element} element */
  const sticksOut = (element) =>
    element.getBoundingClientRect().right + scrollX > document.documentElement.clientWidth + 1;

  /** @param {Element} element @returns {boolean} */
  function isClipped({ parentElement: parent }) {
    if (!parent || parent === document.body) return false;
    return getComputedStyle(parent).overflowX !== "visible" || isClipped(parent);
  }

  /** @param {Element} element */
  function linksOf(element) {
    const candidates = (element.getAttribute("srcset") ?? "").split(/,\s+/);
    const written = [
      ...["href", "src", "poster"].map((name) => element.getAttribute(name) ?? ""),
      ...candidates.map((candidate) => candidate.trim().split(/\s/)[0]),
    ];
    const kind = element instanceof HTMLLinkElement ? element.rel : element.localName;
    const target = element.getAttribute("target") ?? "";
    return written
      .filter((text) => text && !text.startsWith("data:"))
      .map((text) => ({ text, kind, target, url: URL.parse(text, document.baseURI)?.href ?? null }));
  }

  async function loading() {
    await document.fonts.ready;
    await frame();
    const seen = await onScreen("scene-view[src], img");
    // A busy region may be empty so far, and a view that is off the screen has to let go.
    const busy = all("[aria-busy=true]").filter(isShown);
    return [...new Set([...busy, ...seen.filter(isLoading)])].map(describe);
  }

  /** @param {string} src @param {string} label */
  function showAlone(src, label) {
    document.querySelector("[data-qa-alone]")?.remove();
    const view = document.createElement("scene-view");
    view.setAttribute("src", src);
    view.setAttribute("label", label);
    view.dataset.qaAlone = "";
    view.style.cssText = "position: fixed; inset: 0; width: 100vw; height: 100vh; margin: 0";
    document.body.append(view);
    return view;
  }

  /**
   * Load a scene through all its stages, and draw only the last. Null if it is not done in that time.
   * @param {string} src @param {string} label @param {number} ms
   */
  async function loadAndCapture(src, label, ms) {
    const view = /** @type {HTMLElement & { capture(width: number, height: number): HTMLCanvasElement }} */ (
      showAlone(src, label)
    );
    view.dataset.capturesOnly = "";
    const isDone = await new Promise((resolve) => {
      setTimeout(resolve, ms, false);
      view.addEventListener("scene-status", () => {
        if (!isLoading(view) && !view.hasAttribute("aria-busy")) resolve(true);
      });
    });
    if (!isDone) return null;
    const size = { width: innerWidth, height: innerHeight };
    const picture =
      view.dataset.state === "ready"
        ? view.capture(size.width, size.height)
        : document.createElement("canvas");
    const facts = viewFacts(view, picture);
    const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "#e6e9ea" });
    context.fillRect(0, 0, picture.width, picture.height);
    return { facts, jpeg: picture.toDataURL("image/jpeg", 0.8) };
  }

  /** @type {WEBGL_lose_context | null | undefined} a lost context no longer hands this out */
  let contextSwitch;

  const sceneboardProbes = {
    endTransitions,
    sample,
    scrollToShare,

    loading,

    /**
     * What is still loading after about that long. It answers sooner if nothing is.
     * @param {number} ms
     */
    async settle(ms) {
      const end = performance.now() + ms;
      for (;;) {
        // Twice, because one thing finishing often starts the next.
        let names = await loading();
        if (!names.length) names = await loading();
        if (!names.length || performance.now() > end) return names;
      }
    },

    views: async () => (await onScreen("scene-view[src]")).map((view) => viewFacts(view)),

    brokenImages: async () =>
      (await onScreen("img[src]")).filter((image) => !isLoading(image) && !hasPicture(image)).map(describe),

    screens: () => document.documentElement.scrollHeight / innerHeight,

    /**
     * Race to the foot and back, leaving each stop before its downloads can finish.
     * @param {number} stops
     */
    async race(stops) {
      for (let step = 0; step <= 2 * stops; step++) {
        scrollToShare(1 - Math.abs(1 - step / stops));
        await frame();
        await frame();
      }
    },

    overflow() {
      const { scrollWidth, clientWidth } = document.documentElement;
      const culprits = (scrollWidth > clientWidth ? all("body *") : []).filter(
        (element) =>
          sticksOut(element) && !sticksOut(element.parentElement ?? element) && !isClipped(element),
      );
      return { width: scrollWidth, culprits: [...new Set(culprits.map(describe))] };
    },

    links: () => all("[href]:not(base), [src], [poster], [srcset]").flatMap(linksOf),

    anchors: () => all("[id], a[name]").map((element) => element.id || element.getAttribute("name")),

    hasViewer: () => Boolean(customElements.get("scene-view")),

    showAlone: (/** @type {string} */ src, /** @type {string} */ label) => void showAlone(src, label),
    loadAndCapture,

    loseContext() {
      contextSwitch = sharedContext()?.getExtension("WEBGL_lose_context");
      contextSwitch?.loseContext();
      return Boolean(contextSwitch);
    },

    /** On a slow machine the viewer may have made a new context already, and drawn with it. */
    restoreContext() {
      if (!sharedContext()?.isContextLost()) return;
      // The old picture is wiped, so that only a new frame counts as drawn.
      for (const view of all("scene-view")) view.querySelector("canvas")?.getContext("2d")?.reset();
      contextSwitch?.restoreContext();
    },

    /** @param {string} axeAddress @param {string[] | null} rules null for all the default ones */
    async audit(axeAddress, rules) {
      endTransitions();
      /** @type {{ default: typeof import("axe-core") }} */
      const { default: axe } = await import(axeAddress);
      const { violations } = await axe.run({
        preload: false,
        iframes: false,
        resultTypes: ["violations"],
        ...(rules && { runOnly: rules }),
      });
      return violations.map(({ id, help, nodes }) => ({
        id,
        help,
        targets: nodes.map((node) => node.target.join(" ")),
        advice: nodes[0].failureSummary?.split("\n")[1]?.trim() ?? "",
      }));
    },
  };

  Object.assign(globalThis, { sceneboardProbes });
})();
