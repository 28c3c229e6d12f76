import { element } from "../shared/elements.js";

/**
 * Lets a click, Enter or Space show the picture as large as the window.
 * @param {HTMLImageElement} picture
 */
export function startEnlarging(picture) {
  picture.setAttribute("role", "button");
  picture.tabIndex = 0;
  picture.ariaLabel = `Enlarge: ${picture.alt || "picture"}`;
  picture.addEventListener("click", () => enlarge(picture));
  picture.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    enlarge(picture);
  });
}

/** @param {HTMLImageElement} picture */
function enlarge(picture) {
  const dialog = element(
    "dialog",
    {
      class: "enlarged",
      "aria-label": picture.alt || "Picture",
      style: `--ratio: ${picture.clientWidth / picture.clientHeight}`,
      onclick: () => dialog.close(),
      onclose: () => dialog.remove(),
    },
    element("button", { class: "button", type: "button" }, "Close"),
    element("img", { src: picture.currentSrc, alt: picture.alt }),
  );
  document.body.appendChild(dialog).showModal();
}
