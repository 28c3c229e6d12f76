/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {HTMLElement} board
 * @param {import("./board-data.js").Entry[]} entries
 * @param {(shown: boolean[]) => void} onChange Told, for each row, whether it passes.
 */
export function startFilters(board, entries, onChange) {
  const filters = board.querySelector(".filters");
  const count = board.querySelector(".filter-count");
  if (!filters || !count) return;
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement | null} */ (filters.querySelector(`[name=${name}]`));
  const texts = entries.map((entry) => folded(`${entry.label} ${entry.provider}`));

  filters.addEventListener("input", () => {
    const words = folded(field("text")?.value ?? "").split(/\s+/);
    const provider = field("provider")?.value;
    const onlyOpen = field("open")?.checked;
    const shown = entries.map(
      (entry, at) =>
        words.every((word) => texts[at].includes(word)) &&
        (!provider || entry.provider === provider) &&
        (!onlyOpen || entry.open),
    );
    count.textContent = shown.includes(false) ? `${shown.filter(Boolean).length} of ${shown.length}` : "";
    onChange(shown);
  });

  board.querySelector(".no-match button")?.addEventListener("click", () => {
    for (const input of filters.querySelectorAll("input"))
      Object.assign(input, { value: "", checked: false });
    for (const select of filters.querySelectorAll("select")) select.value = "";
    filters.dispatchEvent(new Event("input"));
    field("text")?.focus();
  });
}
