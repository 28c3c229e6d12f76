// The controls that choose a group of cases and their order.

import { groupSizes } from "./case-order.js";
import { counted, element, unseen, withEndKept } from "./elements.js";
import { modelOption } from "./figures.js";
import { picker } from "./picker.js";
import { segmented } from "./segmented.js";

/** @import {ModelEntry, TrackSummary} from "../types/site-shared.js" */
/** @import {Ordering} from "./case-order.js" */

const DIRECTIONS = [
  { id: "", label: "Best first" },
  { id: "worst", label: "Worst first" },
];

/**
 * @param {TrackSummary} track
 * @param {Ordering} ordering
 * @param {(changes: Partial<Ordering>) => void} onChange
 * @param {object} [settings]
 * @param {ModelEntry[]} [settings.models] Those whose scores can give the order.
 * @param {string} [settings.usual] What to call the order that no model gives.
 */
export function orderControls(
  track,
  ordering,
  onChange,
  { models = track.models, usual = "Listed order" } = {},
) {
  const sorter = models.find(({ id }) => id === ordering.sort);
  const sortPicker = picker({
    name: "Order",
    face: [unseen("Order: "), withEndKept(sorter ? `By ${sorter.label}` : usual)],
    options: () => [{ id: "", label: usual }, ...models.map(modelOption)],
    chosen: sorter?.id ?? "",
    onPick: (sort) => onChange({ sort, order: sort && ordering.order }),
  });
  const order = ordering.order === "worst" ? "worst" : "";
  return element(
    "div",
    { class: "case-order", role: "group", "aria-label": "Order of cases" },
    groupPicker(track, ordering.group, (group) => onChange({ group })),
    sortPicker,
    sorter && segmented("Direction", DIRECTIONS, order, (id) => onChange({ order: id })),
  );
}

/**
 * Nothing where the track has no groups.
 * @param {TrackSummary} track
 * @param {string} group
 * @param {(group: string) => void} onPick
 */
function groupPicker({ cases }, group, onPick) {
  const sizes = groupSizes(cases);
  const chosen = sizes.has(group) ? group : "";
  const option = (/** @type {[string, number]} */ [id, size]) => ({
    id,
    label: id || "All groups",
    note: counted(size, "case"),
  });
  return (
    sizes.size > 0 &&
    picker({
      name: "Group",
      face: [unseen("Group: "), element("span", {}, chosen || "All groups")],
      options: () => [option(["", cases.ids.length]), ...[...sizes].map(option)],
      chosen,
      onPick,
    })
  );
}
