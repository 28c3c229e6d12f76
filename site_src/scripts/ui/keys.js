/**
 * The item that an arrow key, Home or End leads to, wrapping at the ends.
 * @template Item
 * @param {KeyboardEvent} event
 * @param {Item[]} items
 * @param {Item} current
 * @returns {Item | undefined} Nothing for any other key.
 */
export function itemForKey(event, items, current) {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  const at = items.indexOf(current);
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return undefined;
  event.preventDefault();
  return items.at(next % items.length);
}
