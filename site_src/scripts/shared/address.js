// Links between the pages.

import { queryOf } from "./page-state.js";

export { queryOf };

/**
 * The explorer's address, from the top of the site.
 * @param {{track: string} & import("./page-state.js").Fields} fields
 */
export const caseAddress = (fields) => `cases.html?${queryOf(fields)}`;

/**
 * Whether a click asks for this tab, and not for a new one or a download.
 * @param {MouseEvent} event
 */
export function isPlainClick(event) {
  return event.button === 0 && !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
}
