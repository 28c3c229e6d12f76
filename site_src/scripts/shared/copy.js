const ANSWER_MS = 2500;

/**
 * Makes a button copy an element's text, and say that it has.
 * @param {HTMLElement} button
 * @param {Element} source
 */
export function copyOnClick(button, source) {
  const label = button.textContent ?? "";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A frame may be denied the clipboard, which leaves the copying to the reader.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected: now copy";
    }
    setTimeout(() => button.replaceChildren(label), ANSWER_MS);
  });
}
