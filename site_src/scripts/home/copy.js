/** @param {HTMLElement} button Its `data-copy` is the id of the text to copy. */
export function startCopyButton(button) {
  const source = document.getElementById(button.dataset.copy ?? "");
  const label = button.textContent;
  if (!source) return;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A frame may be denied the clipboard, which leaves the copying to the reader.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected: now copy";
    }
    setTimeout(() => button.replaceChildren(label ?? ""), 2500);
  });
}
