"""Weighs the home page's text, table and charts, uncompressed, and the code that each page fetches."""

import re
import shutil
from pathlib import Path

from benchmarks.measure import ROOT, SCENEBOARD, SCRATCH, corpus, print_table, run
from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host
from tests.snapshots import crowded_snapshot

TARGET_KB = 350
SNAPSHOTS = ("snapshot", "examples/code4scene", "examples/sciencevision")
PAGES = {
    "Home": "index.html",
    "Models": "models.html",
    "One case": "cases.html",
    "Heat map": "cases.html?view=heat-map",
    "Gallery": "gallery/index.html",
}
_CODE_FETCHED = r"""performance.getEntriesByType("resource")
  .map(({ name }) => new URL(name).pathname.slice(1))
  .filter((path) => /^assets\/app\/.*\.(js|bin|wasm)$/.test(path))"""


def kilobytes(site: Path) -> list[float]:
    """Counts every font that the styles name, used or not. Pictures, scenes and 3D code are apart."""
    page = site / "index.html"
    linked = {site / path for path in re.findall(r'(?:src|href)="(assets/app/[^"]+)"', page.read_text())}
    styles = {path for path in linked if path.suffix == ".css"}
    scripts = {path for path in linked if path.suffix == ".js"}
    fonts = {
        style.parent / name for style in styles for name in re.findall(r"[\w.-]+\.woff2", style.read_text())
    }
    return [sum(path.stat().st_size for path in kind) / 1000 for kind in ({page}, styles, scripts, fonts)]


def code_fetched(site: Path) -> list[list[str]]:
    """For each page as it opens in Chromium: the kB of its scripts, and of the gzipped 3D engine."""
    rows = []
    with chromium() as browser, host(site) as base:
        for name, address in PAGES.items():
            with browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as page:
                page.goto(base + address, wait_until="networkidle")
                files = {site / path for path in page.evaluate(_CODE_FETCHED)}
            scripts = {file for file in files if file.suffix == ".js"}
            sizes = [sum(file.stat().st_size for file in kind) for kind in (scripts, files - scripts)]
            rows.append([name, *(f"{size / 1000:.1f}" for size in sizes)])
    return rows


def survey_snapshot(data: Path, folder: Path) -> Path:
    """The 3DGS compression survey's four tables, untouched, beside our site.yaml for them."""
    shutil.copytree(data / "results/3dgs-survey/results", folder / "results", dirs_exist_ok=True)
    shutil.copy(ROOT / "benchmarks/survey/site.yaml", folder)
    return folder


def main() -> None:
    rows = []
    snapshots = {name: ROOT / name for name in SNAPSHOTS}
    snapshots["200 models, with costs and four groups"] = crowded_snapshot(SCRATCH / "crowd", 200, 1_000, 3)
    snapshots["The 3DGS survey: 29 methods, 16 figures"] = survey_snapshot(corpus(), SCRATCH / "survey")
    for name, snapshot in snapshots.items():
        site = SCRATCH / "page-weight" / snapshot.name
        run([SCENEBOARD, "build", "--src", snapshot, "--out", site])
        parts = kilobytes(site)
        total = sum(parts)
        verdict = f"{total / TARGET_KB:.2f} ({'met' if total <= TARGET_KB else 'missed'})"
        rows.append([name, *(f"{size:.0f}" for size in (*parts, total)), verdict])
    header = ["Snapshot", "HTML", "Styles", "Scripts", "Fonts", "Total", f"Share of {TARGET_KB} kB"]
    print_table("Home page weight, in kB", header, rows)
    fetched = code_fetched(SCRATCH / "page-weight/snapshot")
    print_table("Code that the sample's pages fetch, in kB", ["Page", "Scripts", "3D engine"], fetched)


if __name__ == "__main__":
    main()
