"""Things to sit at, sleep in and keep things on."""

from functools import cache
from itertools import product
from random import Random

from scripts.example import palette as c
from scripts.example.modelling import Prop
from scripts.example.palette import Paint


def _add_legs(prop: Prop, width: float, depth: float, height: float) -> None:
    for x, z in product((-width / 2, width / 2), (-depth / 2, depth / 2)):
        prop.lathe(c.WALNUT, [(0.022, 0), (0.038, height)], (x, 0, z), 5)


@cache
def sofa(paint: Paint, seats: int, cushions: Paint) -> Prop:
    prop = Prop("Sofa" if seats > 1 else "Armchair")
    width = seats * 0.64
    _add_legs(prop, width + 0.1, 0.6, 0.16)
    prop.box(paint, (width + 0.2, 0.2, 0.8), (0, 0.14, 0), 0.04)
    for side in (-1, 1):
        prop.box(paint, (0.18, 0.48, 0.84), (side * (width / 2 + 0.08), 0.16, 0), 0.06)
    for seat in range(seats):
        x = (seat + 0.5) * 0.64 - width / 2
        prop.box(paint, (0.63, 0.16, 0.66), (x, 0.32, 0.1), 0.05)
        prop.box(paint, (0.64, 0.62, 0.22), (x, 0.3, -0.31), 0.07)
        if seat % 2 == 0:
            prop.box(cushions, (0.38, 0.34, 0.15), (x, 0.47, -0.13), 0.06)
    return prop


@cache
def round_table(radius: float, height: float) -> Prop:
    prop = Prop("Table")
    _add_legs(prop, radius, radius, height - 0.04)
    prop.post(c.OAK, radius, 0.05, (0, height - 0.05, 0), 16)
    prop.lathe(c.WHITE, [(0.05, 0), (0.09, 0.07), (0.03, 0.17)], (0, height, 0), 8)
    prop.lump(c.RED, (0.13, 0.12, 0.13), (0, height + 0.16, 0), 9)
    for side in (-1, 1):
        prop.post(c.WHITE, 0.08, 0.012, (side * radius * 0.6, height, 0))
        prop.post(c.TEAL, 0.042, 0.07, (side * radius * 0.6, height, 0))
    return prop


@cache
def chair(paint: Paint) -> Prop:
    prop = Prop("Chair")
    _add_legs(prop, 0.32, 0.32, 0.42)
    prop.box(paint, (0.42, 0.06, 0.42), (0, 0.41, 0), 0.02)
    prop.box(paint, (0.42, 0.18, 0.05), (0, 0.7, -0.19), 0.02)
    for x in (-0.15, 0, 0.15):
        prop.rod(c.WALNUT, (x, 0.45, -0.18), (x, 0.72, -0.19), 0.018)
    return prop


@cache
def bookcase() -> Prop:
    prop, chance = Prop("Bookcase"), Random("books")
    prop.box(c.WALNUT, (1.1, 2, 0.04), (0, 0, -0.16))
    for x in (-0.55, 0.55):
        prop.box(c.OAK, (0.05, 2.04, 0.37), (x, 0, 0))
    for shelf in range(6):
        prop.box(c.OAK, (1.1, 0.04, 0.35), (0, 0.04 + shelf * 0.39, 0))
    for shelf, place in product(range(5), range(10)):
        if chance.random() < 0.8:
            paint = chance.choice([c.RED, c.NAVY, c.CREAM, c.TEAL, c.GOLD, c.BLUSH])
            size = (0.09, chance.uniform(0.2, 0.32), 0.24)
            prop.box(paint, size, (place * 0.1 - 0.45, 0.08 + shelf * 0.39, 0.03))
    return prop


def bed() -> Prop:
    prop = Prop("Bed")
    _add_legs(prop, 1.4, 1.9, 0.2)
    prop.box(c.OAK, (1.6, 0.16, 2.1), (0, 0.16, 0), 0.03)
    prop.box(c.BOARDS, (1.66, 0.95, 0.09), (0, 0.16, -1.05), 0.03)
    prop.box(c.WHITE, (1.5, 0.24, 2), (0, 0.3, 0), 0.07)
    prop.box(c.NAVY.on("stripes"), (1.62, 0.32, 1.4), (0, 0.27, 0.36), 0.07)
    prop.box(c.GOLD, (1.66, 0.36, 0.45), (0, 0.26, 0.62), 0.07)
    for x in (-0.37, 0.37):
        prop.box(c.CREAM, (0.6, 0.17, 0.4), (x, 0.52, -0.72), 0.07)
    return prop


@cache
def drawers(paint: Paint, width: float, rows: int) -> Prop:
    prop = Prop("Drawers")
    _add_legs(prop, width - 0.1, 0.34, 0.14)
    prop.box(c.OAK, (width, rows * 0.22 + 0.06, 0.46), (0, 0.12, 0), 0.015)
    for row in range(rows):
        prop.box(paint, (width - 0.08, 0.19, 0.03), (0, 0.165 + row * 0.22, 0.23))
        prop.box(c.GOLD, (0.1, 0.03, 0.04), (0, 0.25 + row * 0.22, 0.26))
    return prop


def counter() -> Prop:
    prop = Prop("Counter")
    prop.box(c.TEAL.on("planks"), (2.6, 0.9, 0.65))
    prop.box(c.WHITE, (2.72, 0.06, 0.78), (0, 0.9, 0), 0.02)
    prop.box(c.RED, (0.6, 0.4, 0.4), (-0.85, 0.96, -0.05), 0.05)
    prop.box(c.IRON, (0.46, 0.2, 0.06), (-0.85, 1, 0.14))
    for x, icing in ((0.1, c.PINK), (0.55, c.WALNUT), (1, c.GOLD)):
        prop.lathe(c.WHITE, [(0.05, 0), (0.2, 0.08)], (x, 0.96, 0))
        prop.post(icing, 0.15, 0.13, (x, 1.04, 0), 10)
        prop.lump(c.RED, (0.06, 0.06, 0.06), (x, 1.17, 0), 7)
    return prop
