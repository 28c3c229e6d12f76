// The preview puts this in each page. It reloads the page after a build, and shows a failed build's problems.

const POLL_MS = 400;
const SCROLL_KEY = "sceneboard-preview-scroll";
const STYLE = `
  :host { all: initial; }
  aside { inset: auto 0 0; width: auto; max-height: 45vh; overflow: auto; padding: 0 20px; border: 0;
    border-top: 3px solid #ff8a80; background: #3b1210; color: #fff; font: 14px/1.5 system-ui, sans-serif; }
  summary { padding: 12px 0; font-weight: 600; cursor: pointer; }
  pre { margin: 0 0 16px; font: 13px/1.6 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }`;

const version = document.querySelector("meta[name=site-version]")?.getAttribute("content");

// A shadow root keeps the site's styles out, and a popover stands above all that the page draws.
const holder = document.createElement("div");
const root = holder.attachShadow({ mode: "open" });
root.innerHTML = `<style>${STYLE}</style><aside popover="manual" role="alert"><details open>
  <summary>The snapshot does not build. This page shows the last good site, so its figures may be out of date.</summary>
  <pre></pre></details></aside>`;
const [panel, list] = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("aside, pre"));

/** @param {string} problems */
function showProblems(problems) {
  if (problems === list.textContent) return;
  list.textContent = problems;
  if (!problems) return holder.remove();
  document.body.append(holder);
  panel.showPopover?.();
}

/** A page that draws itself from downloads is too short at first for the browser to find the reader's place. */
function restoreScroll() {
  const top = Number(sessionStorage.getItem(SCROLL_KEY));
  sessionStorage.removeItem(SCROLL_KEY);
  if (!top) return;
  const growth = new ResizeObserver(() => scrollTo({ top, behavior: "instant" }));
  growth.observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => growth.disconnect(), { once: true, capture: true });
  }
}

async function poll() {
  const answer = document.hidden ? null : await fetch("/.status").catch(() => null);
  const status = answer?.ok ? await answer.json().catch(() => null) : null;
  // With no version there is no site to reload, as when the folder that held it was deleted.
  if (status?.version && status.version !== version) {
    sessionStorage.setItem(SCROLL_KEY, String(scrollY));
    return location.reload();
  }
  if (status) showProblems(status.problems);
  setTimeout(poll, POLL_MS);
}

restoreScroll();
poll();

export {};
