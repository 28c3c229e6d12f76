// The frame of the explorer and of the gallery: tabs, links that stay on the page, and failed downloads.

import "../ui/page.js";
import { selectTab } from "../ui/tabs.js";
import { element, refill, textButton } from "./elements.js";
import { DownloadError } from "./files.js";

/**
 * Calls `show` now and whenever the state changes. `show` must give up once `isStale()`.
 * A link that starts with "?" names a whole state, and is followed without leaving the page.
 * @template {Record<string, string | string[]>} State
 * @param {HTMLElement} view
 * @param {ReturnType<typeof import("./page-state.js").pageState<State>>} state
 * @param {(asked: State, isStale: () => boolean) => Promise<void>} show
 */
export function showState(view, state, show) {
  let latest = 0;

  async function refresh() {
    const turn = ++latest;
    const isStale = () => turn !== latest;
    view.ariaBusy = "true";
    try {
      await show(state.read(), isStale);
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      if (!isStale()) refill(view, downloadFailure(refresh));
    } finally {
      if (!isStale()) view.ariaBusy = "false";
    }
  }

  document.addEventListener("click", (event) => {
    const search = /** @type {Element} */ (event.target).closest('a[href^="?"]')?.getAttribute("href");
    if (!search || !isPlainClick(event) || event.defaultPrevented) return;
    event.preventDefault();
    state.push(state.read(search));
  });
  state.watch(refresh);
}

/**
 * Whether a click asks for this tab, and not for a new one or a download.
 * @param {MouseEvent} event
 */
function isPlainClick(event) {
  return event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
}

/** @param {() => void} retry */
export function downloadFailure(retry) {
  return element(
    "p",
    { class: "notice", role: "alert" },
    "These results did not download. ",
    textButton("Retry", retry),
  );
}

/**
 * Marks the current track and view, and says where choosing another leads.
 * @param {{track: import("../types/site-shared.js").TrackListing, view: string}} current
 * @param {(choice: {track: string, view: string}) => void} onChoose
 */
export function offerChoices({ track, view }, onChoose) {
  for (const tab of buttonsIn("tracks")) {
    if (tab.value === track.id) {
      selectTab(tab);
      document.getElementById("view")?.setAttribute("aria-label", track.name);
    }
    tab.onclick = () => onChoose({ track: tab.value, view });
  }
  for (const button of buttonsIn("views")) {
    button.ariaPressed = String(button.value === view);
    button.disabled = !track.views.includes(button.value);
    button.onclick = () => onChoose({ track: track.id, view: button.value });
  }
}

/** @param {string} id */
const buttonsIn = (id) => document.getElementById(id)?.querySelectorAll("button") ?? [];
