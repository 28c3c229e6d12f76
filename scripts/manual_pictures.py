"""Photographs the sample and the examples for the manual: `python -m scripts.manual_pictures [NAME ...]`."""

import io
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser

import sceneboard
from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host
from scripts.contact_sheets import AT_REST

ROOT = Path(__file__).parents[1]
WORK = ROOT / "build/manual-pictures"
WIDTH = 1200
MOST_BYTES = 80_000
SETTLING_MS = 3000


@dataclass(frozen=True)
class Shot:
    snapshot: Path
    address: str
    top: str
    """A selector for the element at the picture's top edge."""
    height: int


RENDERS = WORK / "renders"
SHOTS = {
    "metrics": Shot(ROOT / "examples/reconstruction", "index.html", "#leaderboard h2", 1110),
    "explorer": Shot(ROOT / "snapshot", "cases.html?track=t2s&case=harbour", "main h1", 800),
    "heat-map": Shot(ROOT / "snapshot", "cases.html?track=t2s&view=heat-map", "main h1", 700),
    "gallery": Shot(ROOT / "snapshot", "gallery/index.html", "main h1", 1000),
    "comparison": Shot(RENDERS, "cases.html?case=market-square&compare=difference", "main h1", 700),
    "inspector": Shot(ROOT / "examples/science", "cases.html?case=protein&inspect=input", "body", 900),
    "volume": Shot(ROOT / "examples/science", "cases.html?case=scan&inspect=input", "body", 900),
}


def write_renders_as_outputs() -> None:
    """No example has pictures for outputs, so this one measures the sample's renders."""
    for owner in ("ground-truth", "heron-high", "pebble"):
        source = ROOT / "snapshot/gallery/img/market-square" / owner
        shutil.copytree(source, RENDERS / "outputs/market-square" / owner, dirs_exist_ok=True)
    (RENDERS / "site.yaml").write_text(
        "sample: true\ntracks: {views: {scorer: images, publish_answers: true}}\n", encoding="utf-8"
    )


def photograph(browser: Browser, shot: Shot) -> Image.Image:
    site = WORK / "sites" / shot.snapshot.name
    sceneboard.build(shot.snapshot, site, cache=ROOT / "build/cache")
    with (
        host(site) as base,
        browser.new_context(
            viewport={"width": WIDTH, "height": shot.height}, reduced_motion="reduce"
        ) as context,
    ):
        page = context.new_page()
        page.goto(base + shot.address)
        page.wait_for_timeout(SETTLING_MS)
        page.locator(shot.top).first.evaluate("top => scrollBy(0, top.getBoundingClientRect().top - 16)")
        page.wait_for_timeout(SETTLING_MS)
        page.evaluate(AT_REST)
        return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    write_renders_as_outputs()
    with chromium() as browser:
        for name in sys.argv[1:] or SHOTS:
            picture, path = photograph(browser, SHOTS[name]), ROOT / f"docs/{name}.webp"
            for quality in range(85, 0, -5):
                picture.save(path, quality=quality, method=6)
                if path.stat().st_size < MOST_BYTES:
                    break
            print(path)


if __name__ == "__main__":
    main()
