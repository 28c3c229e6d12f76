/**
 * Makes a link to a table's LaTeX copy it. Where the clipboard is denied, as in some frames, it downloads.
 * @param {HTMLElement} link
 */
export function startLatexLink(link) {
  const label = link.textContent ?? "";
  /** @param {Event} event */
  const copy = async (event) => {
    event.preventDefault();
    try {
      // Safari allows a write only during the click, so the clipboard is handed a promise.
      const text = fetch(link.getAttribute("href") ?? "").then(async (response) => {
        if (!response.ok) throw new Error(response.statusText);
        return new Blob([await response.text()], { type: "text/plain" });
      });
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
      link.textContent = "Copied";
      setTimeout(() => link.replaceChildren(label), 2500);
    } catch {
      link.removeEventListener("click", copy);
      link.textContent = "Download LaTeX";
      link.click();
    }
  };
  link.addEventListener("click", copy);
}
