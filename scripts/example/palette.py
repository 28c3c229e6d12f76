"""One palette for every diorama: warm earths, sea greens and a few bright accents."""

from typing import NamedTuple


class Paint(NamedTuple):
    colour: str
    texture: str = ""
    """A pale pattern from textures.py, which the colour tints."""

    def on(self, texture: str) -> "Paint":
        return Paint(self.colour, texture)


WHITE = Paint("#f7f2e8")
CREAM = Paint("#f0dfbd")
BLUSH = Paint("#eab5a0")
RED = Paint("#cf4f3e")
CLAY = Paint("#cd7350")
GOLD = Paint("#eab54e")
GLOW = Paint("#ffe29a")
SAGE = Paint("#a6bfa0")
TEAL = Paint("#3f8c8a")
SKY = Paint("#a9d0de")
NAVY = Paint("#3b5678")
SLATE = Paint("#677b91")
IRON = Paint("#3d4149")
PINK = Paint("#f2a9b8")
LEAF = Paint("#74a552")
LIME = Paint("#a3bf5a")
PINE = Paint("#3f7a5c")
AMBER = Paint("#e08f3c")
OAK = Paint("#c99a64")
WALNUT = Paint("#7d563c")
ROCK = Paint("#9d9b98")
SOIL = Paint("#8c6748")
SNOW = Paint("#f3f7fc")
SAND = Paint("#ecd6a4", "speckle")
GRASS = Paint("#97bb66", "speckle")
SEA = Paint("#55b3c6", "ripples")
SHALLOWS = Paint("#86d3d4", "ripples")
STONE = Paint("#cfc5b4", "stones")
PAVING = Paint("#e2d2b6", "stones")
BOARDS = Paint("#d6a872", "planks")
TIMBER = Paint("#a3744c", "planks")
