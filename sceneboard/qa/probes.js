// Runs in every checked page, ahead of its own scripts. visit.py calls these functions by name.
(() => {
  const SAMPLE = { width: 96, height: 72 };

  const all = (selector) => [...document.querySelectorAll(selector)];
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const frame = () => new Promise(requestAnimationFrame);
  const jumpTo = (top) => scrollTo({ top, behavior: "instant" });

  /** Only an observer knows about clipping by ancestors. */
  function onScreen(elements) {
    if (!elements.length) return [];
    return new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        observer.disconnect();
        const seen = entries.filter((entry) => entry.intersectionRatio > 0 && isShown(entry.target));
        resolve(seen.map((entry) => entry.target));
      });
      for (const element of elements) observer.observe(element);
    });
  }

  function describe(element) {
    const name = element.getAttribute("label") || element.getAttribute("src");
    const mark = element.id ? `#${element.id}` : [...element.classList].map((part) => `.${part}`).join("");
    return name ? `${element.localName} "${name}"` : element.localName + mark;
  }

  /** A fade is cut short, so that what is measured is where it ends. */
  function endTransitions() {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
  }

  function sample(view) {
    const canvas = view.querySelector("canvas");
    const copy = new OffscreenCanvas(SAMPLE.width, SAMPLE.height).getContext("2d");
    if (canvas?.width && canvas.height) copy.drawImage(canvas, 0, 0, SAMPLE.width, SAMPLE.height);
    return [...copy.getImageData(0, 0, SAMPLE.width, SAMPLE.height).data];
  }

  function viewFacts(view) {
    endTransitions();
    const isOpaque = (part) => part?.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    const poster = view.querySelector("img");
    return {
      name: describe(view),
      state: view.dataset.state ?? "",
      stage: view.dataset.stage ?? "",
      problem: view.dataset.problem ?? "",
      paused: view.dataset.context === "lost",
      drawn: Boolean(isOpaque(view.querySelector("canvas")) && sample(view).some((v, at) => at % 4 === 3 && v)),
      poster_lost: view.hasAttribute("poster") && !(isOpaque(poster) && poster.naturalWidth > 0),
      message: view.querySelector("[role=status]")?.textContent.trim() ?? "",
    };
  }

  function isLoading(element) {
    if (element.localName === "img") return !element.complete;
    if (element.ariaBusy === "true") return true;
    const { state, context } = element.dataset;
    return !context && !["ready", "failed", "unsupported"].includes(state);
  }

  let loseContext;

  const probes = {
    endTransitions,
    sample,

    async loading() {
      await document.fonts.ready;
      await frame();
      // A busy region may be empty so far, and a view that is off the screen has to let go.
      const busy = all("[aria-busy=true]").filter(isShown);
      const seen = await onScreen(all("scene-view[src], img"));
      return [...new Set([...busy, ...seen.filter(isLoading)])].map(describe);
    },

    views: async () => (await onScreen(all("scene-view[src]"))).map(viewFacts),

    brokenImages: async () =>
      (await onScreen(all("img[src]"))).filter((image) => image.complete && !image.naturalWidth).map(describe),

    screens: () => document.documentElement.scrollHeight / innerHeight,

    scrollToShare: (share) => jumpTo(share * (document.documentElement.scrollHeight - innerHeight)),

    /** Race to the foot and back, leaving each stop before its downloads can finish. */
    async race(stops) {
      for (let step = 0; step <= 2 * stops; step++) {
        probes.scrollToShare(1 - Math.abs(1 - step / stops));
        await frame();
        await frame();
      }
    },

    overflow() {
      const { scrollWidth, clientWidth } = document.documentElement;
      const sticksOut = (element) => element.getBoundingClientRect().right + scrollX > clientWidth + 1;
      const isClipped = (element) =>
        element.parentElement !== document.body &&
        (getComputedStyle(element.parentElement).overflowX !== "visible" || isClipped(element.parentElement));
      const culprits = scrollWidth > clientWidth ? all("body *").filter((e) => sticksOut(e) && !isClipped(e)) : [];
      const outermost = culprits.filter((element) => !sticksOut(element.parentElement));
      return { width: scrollWidth, culprits: [...new Set(outermost.map(describe))] };
    },

    links() {
      const defaultTarget = document.querySelector("base[target]")?.target ?? "";
      return all("[href]:not(base), [src], [poster], [srcset]").flatMap((element) => {
        const candidates = (element.getAttribute("srcset") ?? "").split(/,\s+/).map((part) => part.trim().split(/\s/)[0]);
        const written = [...["href", "src", "poster"].map((name) => element.getAttribute(name)), ...candidates];
        const kind = element.localName === "link" ? element.rel : element.localName;
        const target = element.getAttribute("target") ?? defaultTarget;
        return written
          .filter((text) => text && !text.startsWith("data:"))
          .map((text) => ({ text, kind, target, url: URL.parse(text, document.baseURI)?.href ?? null }));
      });
    },

    anchors: () => all("[id], a[name]").map((element) => element.id || element.name),

    hasViewer: () => Boolean(customElements.get("scene-view")),

    showAlone(src, label) {
      document.querySelector("[data-qa-alone]")?.remove();
      const view = document.createElement("scene-view");
      for (const [name, value] of Object.entries({ src, label, "data-qa-alone": "" })) view.setAttribute(name, value);
      view.style.cssText = "position: fixed; inset: 0; width: 100vw; height: 100vh; margin: 0";
      document.body.append(view);
    },

    loseContext() {
      const context = document.querySelector("canvas[data-scene-renderer]")?.getContext("webgl2");
      loseContext = context?.getExtension("WEBGL_lose_context");
      loseContext?.loseContext();
      return Boolean(loseContext);
    },

    /** The old picture is wiped first, so that only a new frame counts as drawn. */
    restoreContext() {
      for (const canvas of all("scene-view canvas")) canvas.getContext("2d").reset();
      if (document.querySelector("canvas[data-scene-renderer]")?.getContext("webgl2").isContextLost()) {
        loseContext.restoreContext();
      }
    },

    async audit(axeAddress) {
      endTransitions();
      const { default: axe } = await import(axeAddress);
      const { violations } = await axe.run({ preload: false, iframes: false, resultTypes: ["violations"] });
      return violations.map(({ id, help, nodes }) => ({
        id,
        help,
        targets: nodes.map((node) => node.target.join(" ")),
        advice: nodes[0].failureSummary.split("\n")[1]?.trim() ?? "",
      }));
    },
  };

  globalThis.sceneboardProbes = probes;
})();
