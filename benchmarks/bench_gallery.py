"""Opens the example's gallery and one of 50 models by 200 cases, cold, at 10 Mbit/s and 40 ms."""

import argparse
import shutil
import statistics
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.measure import ROOT, SCRATCH, print_table
from benchmarks.network import slow_page
from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host
from sceneboard.pipeline import build

VIEWS = 4
# "As fast", with room for the noise between two page loads.
MOST_RATIO = 1.15

# Once every thumbnail on the first screen is in: the time, the bytes so far and the page's elements.
# Thumbnails come from the host's second origin, which reports no sizes, so the bytes leave them out.
OPENED = """() => {
  const onScreen = [...document.querySelectorAll(".shot img")]
    .filter((image) => image.getBoundingClientRect().top < innerHeight);
  if (!onScreen.length || !onScreen.every((image) => image.naturalWidth)) return null;
  const loads = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
  const bytes = loads.reduce((sum, load) => sum + load.encodedBodySize, 0);
  return [performance.now(), bytes / 1000, document.querySelectorAll("*").length];
}"""


def large_snapshot(folder: Path, models: int, cases: int) -> Path:
    """Invented scores with the example's renders, so that thumbnails weigh the same in both galleries."""
    shutil.rmtree(folder, ignore_errors=True)
    pool = shutil.copytree(ROOT / "snapshot/gallery/img", folder / "renders")
    renders = cycle(sorted(path for path in Path(pool).rglob("*") if path.is_file()))
    snapshot = folder / "snapshot"
    rows = ["model,case,score,cost"]
    for case in range(cases):
        for model in range(models):
            rows.append(f"model-{model},case-{case},{1 - (model + case % 7) / (models + 7)},{1 + model / 10}")
            views = snapshot / f"gallery/img/case-{case}/model-{model}"
            views.mkdir(parents=True)
            for view, render in zip(range(VIEWS), renders, strict=False):
                (views / f"{view}{render.suffix}").hardlink_to(render)
    (snapshot / "data.csv").write_text("\n".join(rows))
    return snapshot


def open_cold(browser: Browser, address: str) -> list[float]:
    with slow_page(browser) as page:
        page.goto(address, wait_until="commit")
        return list(page.wait_for_function(OPENED).json_value())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"models": 50, "cases": 200, "rounds": 7}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    folder = SCRATCH / "gallery"
    snapshots = [ROOT / "snapshot", large_snapshot(folder, options.models, options.cases)]

    rows = []
    with ExitStack() as stack:
        sites = []
        for number, snapshot in enumerate(snapshots):
            build(snapshot, folder / f"site-{number}")
            sites.append(stack.enter_context(host(folder / f"site-{number}")))
        browser = stack.enter_context(chromium())
        for by in ("case", "model"):
            addresses = [f"{site}gallery/index.html?by={by}" for site in sites]
            rounds = [[open_cold(browser, address) for address in addresses] for _ in range(options.rounds)]
            example, large = (
                [statistics.median(values) for values in zip(*loads, strict=True)]
                for loads in zip(*rounds, strict=True)
            )
            texts = ["{:.0f} ms, {:.0f} kB, {:.0f} elements".format(*load) for load in (example, large)]
            rows.append([f"By {by}", *texts, f"{large[0] / example[0]:.2f}x", f"at most {MOST_RATIO}x"])
    header = ["View", "Example", f"{options.models} models x {options.cases} cases", "Ratio", "Target"]
    print_table("Gallery: navigation to a full first screen (kB without thumbnails)", header, rows)


if __name__ == "__main__":
    main()
