// A modal dialog whose being open is part of the page's state.

import { element, textButton } from "./elements.js";

/**
 * Shows an empty dialog. Only the code that follows the page's state may take it away, with `removeModal`.
 * @param {Record<string, string>} attributes
 * @param {() => void} onDismiss The reader closed it, with Escape or through its `close()`.
 */
export function showModal(attributes, onDismiss) {
  const dialog = element("dialog", attributes);
  dialog.addEventListener("close", () => dialog.isConnected && onDismiss());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Closing it first gives the focus back to what opened it. @param {HTMLDialogElement} dialog */
export function removeModal(dialog) {
  dialog.close();
  dialog.remove();
}

/**
 * For a dialog whose code did not download. A browser may remember a failed import until the page is
 * loaded again, and the address will then open the dialog.
 * @param {HTMLDialogElement} dialog
 * @param {string} name Such as "The inspector".
 */
export function showFailure(dialog, name) {
  const retry = textButton("Retry", () => location.reload());
  dialog.className = "modal-notice";
  dialog.replaceChildren(
    element("p", { role: "alert" }, `${name} did not download.`),
    retry,
    textButton("Close", () => dialog.close()),
  );
  retry.focus();
}

/** For a dialog whose code is on its way. @param {HTMLDialogElement} dialog */
export function showWaiting(dialog) {
  dialog.className = "modal-notice waiting";
  dialog.replaceChildren(
    element("p", { role: "status" }, "Loading…"),
    textButton("Cancel", () => dialog.close()),
  );
}
