"""Measures chart labels in the font that the page ships."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from os.path import commonprefix

from PIL import ImageFont

from sceneboard.bundle import DIST, bundle_entry

# These match the labels in styles/home/pareto.css. Any label turns bold if a filter puts it on the frontier.
_SIZE = 12
_WEIGHT = 600
_UNITS_PER_EM = 2048
# The font holds Latin only. Other letters come from the reader's fonts, whose widest are emoji.
_LAST_LATIN = "\xff"
_UNKNOWN_EMS = 1.3
_MOST_LETTERS = 80
_SHARED_LETTERS_KEPT = 6


def text_width(text: str) -> float:
    """In pixels. Labels are set without kerning or ligatures, so the advances add up."""
    return _SIZE * sum(map(_advance, text))


def shortened(text: str, most_pixels: float) -> str:
    """Cut in the middle, because names tend to differ at the end."""
    kept = min(len(text), _MOST_LETTERS)
    short = text
    while text_width(short) > most_pixels:
        kept -= 1
        short = f"{text[: kept - kept // 2].rstrip()}…{text[len(text) - kept // 2 :].lstrip()}"
    return short


def shortened_apart(texts: Sequence[str], most_pixels: float) -> list[str]:
    """Like `shortened`, but names that it would make alike keep the part where they first differ."""
    alike = defaultdict(list)
    for text in texts:
        alike[shortened(text, most_pixels)].append(text)
    shorts = {}
    for short, group in alike.items():
        start = max(0, len(commonprefix(group)) - _SHARED_LETTERS_KEPT)  # noqa: RUF071 (names, not paths)
        for text in group:
            shorts[text] = _cut_from(text, start, most_pixels) if len(set(group)) > 1 else short
    return [shorts[text] for text in texts]


def _cut_from(text: str, start: int, most_pixels: float) -> str:
    rest = f"…{text[start:]}" if start else text
    short, kept = rest, min(len(rest), _MOST_LETTERS)
    while text_width(short) > most_pixels:
        kept -= 1
        short = f"{rest[:kept].rstrip()}…"
    return short


@cache
def _advance(character: str) -> float:
    if character > _LAST_LATIN or not character.isprintable():
        return _UNKNOWN_EMS
    return _font().getlength(character) / _UNITS_PER_EM


@cache
def _font() -> ImageFont.FreeTypeFont:
    name = next(name for name in bundle_entry("site.css").files if name.startswith("inter-"))
    font = ImageFont.truetype(DIST / name, _UNITS_PER_EM, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([_WEIGHT])
    return font
