"""Land, plants and animals."""

from functools import cache
from itertools import product

from scripts.example import palette as c
from scripts.example.modelling import Prop, oval, rounded_square
from scripts.example.palette import Paint


def land(top: Paint, width: float, side: Paint = c.SOIL) -> Prop:
    prop = Prop("Ground")
    prop.slab(top, rounded_square(width, 2), -0.3, 0)
    prop.slab(side, rounded_square(width - 0.15, 2), -0.9, -0.3)
    prop.slab(c.WALNUT, rounded_square(width + 0.3, 2.1), -1.15, -0.9)
    return prop


def add_pond(ground: Prop, width: float, depth: float, x: float, z: float, bank: Paint = c.SAND) -> None:
    for lobe, (shift, size) in enumerate(((-0.1, 0.85), (0.22, 0.6))):
        across, along, lift = width * size, depth * size, lobe * 0.008
        centre = x + shift * width, z - shift * depth * 0.7
        ground.slab(bank, oval(across + 0.7, along + 0.7, *centre, 11), -0.1, 0.03 + lift)
        ground.slab(c.SHALLOWS, oval(across, along, *centre, 11), -0.1, 0.06 + lift)


@cache
def tree(leaves: Paint = c.LEAF) -> Prop:
    prop = Prop("Tree")
    prop.lathe(c.WALNUT, [(0.2, 0), (0.1, 1.7)], sides=6)
    prop.rod(c.WALNUT, (0, 0.8, 0), (0.6, 1.5, 0.2), 0.07)
    prop.lump(leaves, (2, 1.9, 2), (0, 1.4, 0), 30)
    prop.lump(leaves, (1.3, 1.1, 1.3), (0.75, 1.25, 0.3))
    prop.lump(leaves, (1.2, 1, 1.2), (-0.65, 1.2, -0.35))
    return prop


@cache
def pine(snowy: bool = False) -> Prop:
    prop = Prop("Pine")
    prop.post(c.WALNUT, 0.14, 0.7, sides=6)
    for radius, height in ((1.05, 0.55), (0.82, 1.3), (0.56, 2.05)):
        prop.lathe(c.PINE, [(radius, 0), (0, 1.35)], (0, height, 0), 7)
        if snowy:
            prop.lathe(c.SNOW, [(radius * 0.8, 0.33), (0, 1.42)], (0, height, 0), 7)
    return prop


@cache
def rock(paint: Paint = c.ROCK) -> Prop:
    prop = Prop("Rock")
    prop.lump(paint, (1.3, 1, 1.1), (0, -0.25, 0), 13)
    prop.lump(paint, (0.7, 0.55, 0.6), (0.65, -0.15, 0.3), 10)
    return prop


@cache
def bush(flowers: Paint) -> Prop:
    prop = Prop("Bush")
    prop.lump(c.LEAF, (0.9, 0.7, 0.9), (0, -0.1, 0))
    for index, (x, z) in enumerate(oval(0.56, 0.56, sides=6)):
        prop.lump(flowers, (0.18, 0.16, 0.18), (x, 0.36 + index % 2 * 0.08, z), 7)
    return prop


@cache
def pot_plant() -> Prop:
    prop = Prop("Plant")
    prop.lathe(c.CLAY, [(0.14, 0), (0.21, 0.34)])
    prop.post(c.SOIL, 0.17, 0.35)
    for index, (x, z) in enumerate(oval(0.6, 0.6, sides=7)):
        height = 0.62 + index % 3 * 0.19
        prop.rod(c.PINE, (0, 0.3, 0), (x * 0.7, height, z * 0.7), 0.015)
        prop.lump(c.LEAF if index % 2 else c.PINE, (0.3, 0.2, 0.3), (x * 0.8, height - 0.05, z * 0.8), 9)
    return prop


@cache
def sheep() -> Prop:
    prop = Prop("Sheep")
    prop.lump(c.WHITE, (0.62, 0.55, 0.9), (0, 0.2, 0), 22)
    prop.box(c.IRON, (0.22, 0.24, 0.3), (0, 0.5, 0.48), 0.05)
    prop.box(c.IRON, (0.4, 0.05, 0.08), (0, 0.66, 0.42))
    for x, z in product((-0.14, 0.14), (-0.22, 0.22)):
        prop.box(c.IRON, (0.07, 0.3, 0.07), (x, 0, z))
    return prop


@cache
def crop_bed(crop: Paint) -> Prop:
    prop = Prop("Crop bed")
    prop.box(c.SOIL, (2.8, 0.16, 0.7), bevel=0.06)
    for index in range(5):
        prop.lump(crop, (0.44, 0.36, 0.44), (index * 0.54 - 1.08, 0.1, 0), 14)
        prop.post(c.PINE, 0.04, 0.12, (index * 0.54 - 1.08, 0.42, 0), 4)
    return prop


@cache
def snowman() -> Prop:
    prop = Prop("Snowman")
    for size, height in ((0.9, -0.1), (0.66, 0.58), (0.46, 1.12)):
        prop.lump(c.SNOW, (size, size, size), (0, height, 0), 30)
    prop.post(c.RED, 0.24, 0.1, (0, 1.12, 0))
    prop.post(c.IRON, 0.26, 0.04, (0, 1.5, 0))
    prop.post(c.IRON, 0.16, 0.26, (0, 1.52, 0))
    prop.rod(c.AMBER, (0, 1.35, 0.15), (0, 1.33, 0.44), 0.04)
    for side in (-1, 1):
        prop.rod(c.WALNUT, (side * 0.25, 0.95, 0), (side * 0.75, 1.25, 0), 0.025)
    return prop
