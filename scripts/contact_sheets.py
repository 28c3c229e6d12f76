"""Photographs a built site for review: `python -m scripts.contact_sheets SITE [ADDRESS ...]`.

Each address gets one picture a theme in build/contact-sheets/, with the page at every width side by side.
"""

import argparse
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, Page

from sceneboard.browser.chromium import chromium
from sceneboard.browser.host import host

Theme = Literal["light", "dark"]

THEMES: tuple[Theme, ...] = ("light", "dark")
WIDTHS = (360, 768, 1440)
ADDRESSES = (
    "index.html",
    "models.html",
    "cases.html",
    "cases.html?view=heat-map",
    "cases.html?view=head-to-head",
    "gallery/index.html",
    "gallery/index.html?by=model",
    "gallery/index.html?by=video",
)
SCREEN_HEIGHT = 900
TALLEST = 8000
GAP = 24

AT_REST = """async () => {
  await document.fonts.ready;
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  while (document.querySelector("[aria-busy=true]")) await new Promise(requestAnimationFrame);
}"""


def photograph(page: Page, width: int) -> Image.Image:
    """The window grows to the page's height first, because scenes are drawn only while they are in sight."""
    page.evaluate(AT_REST)
    height = page.evaluate("document.documentElement.scrollHeight")
    page.set_viewport_size({"width": width, "height": min(height, TALLEST)})
    page.evaluate(AT_REST)
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    width = sum(picture.width + GAP for picture in pictures) - GAP
    sheet = Image.new("RGB", (width, max(picture.height for picture in pictures)), "grey")
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + GAP
    return sheet


def at_each_width(browser: Browser, url: str, theme: Theme) -> Iterator[Image.Image]:
    for width in WIDTHS:
        with browser.new_context(
            viewport={"width": width, "height": SCREEN_HEIGHT},
            is_mobile=width < WIDTHS[-1],
            color_scheme=theme,
            reduced_motion="reduce",
        ) as context:
            page = context.new_page()
            page.goto(url)
            yield photograph(page, width)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("addresses", nargs="*", help="by default, every page and view")
    parser.add_argument("--out", type=Path, default=Path("build/contact-sheets"))
    given = parser.parse_args()
    built = [address for address in ADDRESSES if (given.site / address.partition("?")[0]).exists()]
    if not built:
        parser.error(f"{given.site} has no index.html. Name the folder that `sceneboard build` wrote.")
    given.out.mkdir(parents=True, exist_ok=True)
    with chromium() as browser, host(given.site) as base:
        for address in given.addresses or built:
            for theme in THEMES:
                name = re.sub(r"\W+", "-", address.replace(".html", ""))
                path = given.out / f"{name}-{theme}.png"
                side_by_side(list(at_each_width(browser, base + address, theme))).save(path)
                print(path)


if __name__ == "__main__":
    main()
