"""Opens each page cold, at 10 Mbit/s and 40 ms, on a small site and on ten times the usual one."""

import statistics
from contextlib import chdir
from pathlib import Path

from playwright.sync_api import Browser

import sceneboard
from benchmarks.measure import print_table
from benchmarks.network import slow_page
from benchmarks.workloads import SIZES, snapshot_with_scenes
from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host

ROUNDS = 5
SEED = 800
PAGES = {
    "Home": "index.html",
    "One case": "cases.html?case=case-00000",
    "Heat map": "cases.html?view=heat-map",
    "Head to head": "cases.html?view=head-to-head",
    "Gallery": "gallery/index.html",
}
# When nothing on the first screen is still loading: the first paint's time, and the time now.
SETTLED = """() => {
  const seen = (element) => {
    const { top, bottom, width } = element.getBoundingClientRect();
    return width > 0 && bottom > 0 && top < innerHeight;
  };
  const waiting = [...document.querySelectorAll("img[src], scene-view[src]")]
    .filter(seen)
    .some((element) => (element.matches("img") ? !element.complete : element.dataset.state !== "ready"));
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const busy = document.readyState !== "complete" || document.querySelector("[aria-busy=true]");
  return paint && !busy && !waiting ? [paint.startTime, performance.now()] : null;
}"""


def opened(browser: Browser, address: str) -> str:
    loads = []
    for _ in range(ROUNDS):
        with slow_page(browser) as page:
            page.goto(address, wait_until="commit")
            loads.append(page.wait_for_function(SETTLED, timeout=60_000).json_value())
    painted, settled = map(statistics.median, zip(*loads, strict=True))
    return f"{painted:,.0f} | {settled:,.0f}"


def main() -> None:
    rows = {name: [name] for name in PAGES}
    for size in SIZES:
        with chdir(size.fresh_folder("pages")):
            snapshot_with_scenes(Path("snapshot"), size, SEED)
            sceneboard.render("snapshot", width=480, videos=False)
            sceneboard.build("snapshot")
            with host(Path("site")) as site, chromium() as browser:
                for name, address in PAGES.items():
                    rows[name].append(opened(browser, site + address))
    header = ["Page", *(f"{size.name.title()}: {what}" for size in SIZES for what in ("paint", "complete"))]
    print_table("Pages: ms to the first paint, and to a complete first screen", header, rows.values())


if __name__ == "__main__":
    main()
