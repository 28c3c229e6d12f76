"""Pale patterns that tile, for a paint to tint."""

from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

CANVAS = 1024
Pen = ImageDraw.ImageDraw


def _wrapped(x: float, y: float) -> Iterator[tuple[float, float]]:
    """A mark that crosses one edge must come back in at the other."""
    for across, down in product((-CANVAS, 0, CANVAS), repeat=2):
        yield x + across, y + down


def _planks(pen: Pen, chance: Random) -> None:
    for top in range(0, CANVAS, 128):
        start = chance.randrange(CANVAS)
        for left in (start, start + 512):
            shade = chance.randint(222, 255)
            grain = [(chance.randint(10, 280), chance.randint(12, 116)) for _ in range(9)]
            for x, y in _wrapped(left, top):
                pen.rectangle((x + 2, y + 3, x + 509, y + 124), shade)
                for along, down in grain:
                    pen.line((x + along, y + down, x + along + 220, y + down), shade - 13, 3)


def _stones(pen: Pen, chance: Random) -> None:
    for row, column in product(range(8), range(4)):
        split = chance.randint(90, 166)
        for start, end in ((0, split), (split, 256)):
            shade = chance.randint(218, 255)
            for x, y in _wrapped(column * 256 + row * 96 % 256, row * 128):
                pen.rounded_rectangle((x + start + 5, y + 5, x + end - 5, y + 123), 26, shade)


def _shingles(pen: Pen, chance: Random) -> None:
    shades = {tile: chance.randint(215, 255) for tile in product(range(8), repeat=2)}
    for row, column in product(range(8, -2, -1), range(-1, 9)):
        x, y = column * 128 + row % 2 * 64, row * 128
        pen.rounded_rectangle((x, y - 64, x + 128, y + 128), 52, shades[row % 8, column % 8], 175, 7)


def _ripples(pen: Pen, chance: Random) -> None:
    for shade, count, height in ((212, 70, 26), (228, 60, 16), (255, 44, 7)):
        for _ in range(count):
            length = chance.randint(5, 12) * height
            for x, y in _wrapped(chance.randrange(CANVAS), chance.randrange(CANVAS)):
                pen.rounded_rectangle((x, y, x + length, y + height), height // 2, shade)


def _speckle(pen: Pen, chance: Random) -> None:
    for size, count in ((170, 60), (14, 400)):
        for _ in range(count):
            shade = chance.randint(236, 248) if size > 100 else chance.randint(222, 255)
            for x, y in _wrapped(chance.randrange(CANVAS), chance.randrange(CANVAS)):
                pen.ellipse((x, y, x + size, y + size * 0.7), shade)


def _stripes(pen: Pen, chance: Random) -> None:
    for left in range(0, CANVAS, 256):
        pen.rectangle((left, 0, left + 110, CANVAS), 255)
        pen.rectangle((left + 178, 0, left + 190, CANVAS), 255)


class Pattern(NamedTuple):
    draw: Callable[[Pen, Random], None]
    background: int
    pixels: int
    metres: float


PATTERNS = {
    "planks": Pattern(_planks, 170, 1024, 2.0),
    "stones": Pattern(_stones, 196, 768, 3.0),
    "shingles": Pattern(_shingles, 200, 512, 2.2),
    "ripples": Pattern(_ripples, 220, 1024, 11.0),
    "speckle": Pattern(_speckle, 242, 512, 7.0),
    "stripes": Pattern(_stripes, 236, 256, 1.2),
}


def write_textures(folder: Path) -> None:
    for name, pattern in PATTERNS.items():
        image = Image.new("L", (CANVAS, CANVAS), pattern.background)
        pattern.draw(ImageDraw.Draw(image), Random(name))
        image = image.resize((pattern.pixels, pattern.pixels), Image.Resampling.LANCZOS)
        image.convert("RGB").save(folder / f"{name}.jpg", quality=72, optimize=True)
