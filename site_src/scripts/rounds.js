// The round picker is a list of links. This closes it as a menu would, and keeps the reader's track.

const picker = /** @type {HTMLDetailsElement} */ (document.querySelector(".round-picker"));

picker.addEventListener("toggle", () => {
  const track = new URLSearchParams(location.search).get("track");
  for (const link of picker.querySelectorAll("a")) {
    link.search = track ? String(new URLSearchParams({ track })) : "";
  }
});
picker.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  picker.open = false;
  picker.querySelector("summary")?.focus();
});
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, (event) => {
    const isChoice = type === "click" && event.target instanceof Element && event.target.closest("a");
    if (isChoice || !event.composedPath().includes(picker)) picker.open = false;
  });
}
