/** Wires the masthead's theme switch. layout.html applies the stored choice before the first paint. */
export function startTheme() {
  const root = document.documentElement;
  const button = document.querySelector(".theme-switch");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const showState = () => button?.setAttribute("aria-pressed", String(isDark()));

  button?.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    showState();
    try {
      localStorage.setItem("sceneboard-theme", root.dataset.theme);
    } catch {
      // A frame may be denied storage. The choice then lasts for this page.
    }
  });
  system.addEventListener("change", showState);
  showState();
}
