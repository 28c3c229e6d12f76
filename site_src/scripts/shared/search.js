/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Gives a test of whether a text holds every word of the query, in any order, whatever its case and accents.
 * @param {string} query
 */
export function searchFor(query) {
  const words = folded(query).split(/\s+/);
  return (/** @type {string} */ text) => {
    const known = folded(text);
    return words.every((word) => known.includes(word));
  };
}
