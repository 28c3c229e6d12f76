// Keeps a page's state in its address, and in the Hub's when the page is inside a Space's iframe.

import { queryOf } from "./page-state.js";

const HUB = "https://huggingface.co";

export { queryOf };

/**
 * The Hub hands its query to index.html alone, so `page` tells that page where to send the reader.
 * @param {"cases" | "gallery" | "models"} page
 * @param {import("./page-state.js").Fields} fields
 */
export function writeAddress(page, fields) {
  const search = `?${queryOf(fields)}`;
  if (search !== location.search) history.replaceState(null, "", search + location.hash);
  // Posting to a parent of another origin would only log an error.
  const parentOrigin = location.ancestorOrigins?.[0] ?? HUB;
  if (parent !== window && parentOrigin === HUB) {
    parent.postMessage({ queryString: queryOf({ page, ...fields }), hash: "" }, HUB);
  }
}

/**
 * The explorer's address, from the top of the site.
 * @param {{track: string, case: string, models?: string[], runs?: string[], output?: string}} fields
 */
export const caseAddress = (fields) => `cases.html?${queryOf(fields)}`;

/**
 * Whether a click asks for this tab, and not for a new one or a download.
 * @param {MouseEvent} event
 */
export function isPlainClick(event) {
  return event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
}
