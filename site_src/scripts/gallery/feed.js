// Adds cards as the reader nears the end of the page, so that opening costs the same at any size.

import { element, refill } from "../shared/elements.js";
import { DownloadError } from "../shared/files.js";
import { downloadFailure } from "../shared/frame.js";
import { card, groupHeading } from "./cards.js";
import { loadGroup } from "./results.js";

const BATCH = 24;

/**
 * Resolves once the first cards are in.
 * @param {import("./selection.js").Selection} selection
 */
export async function feed(selection) {
  const positions = selection.groups;
  const end = element("div", { class: "feed-end" });
  const content = element("div", { class: "feed" }, end);
  let groupsStarted = 0;
  /** @type {{group: import("./results.js").LoadedGroup, grid: HTMLElement} | undefined} */
  let current;
  const hasRoom = () => current && current.grid.children.length < current.group.total;

  async function addBatch() {
    for (let added = 0; added < BATCH; added++) {
      if (!current || !hasRoom()) {
        if (groupsStarted === positions.length) return;
        const group = await loadGroup(selection, positions[groupsStarted]);
        groupsStarted++;
        current = { group, grid: element("ul", { class: "shots" }) };
        end.before(
          element("section", { class: "gallery-group" }, groupHeading(selection, group), current.grid),
        );
      }
      await current.group.reach(current.grid.children.length);
      current.grid.append(card(selection, current.group, current.grid.children.length));
    }
  }

  async function extend() {
    nearing.disconnect();
    refill(end);
    try {
      await addBatch();
      watch();
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      refill(end, downloadFailure(extend));
    }
  }

  // Observing afresh reports at once if the end is still near.
  const watch = () => (hasRoom() || groupsStarted < positions.length ? nearing.observe(end) : end.remove());
  const nearing = new IntersectionObserver((changes) => changes.at(-1)?.isIntersecting && extend(), {
    rootMargin: "1200px",
  });
  await addBatch();
  watch();
  return content;
}
