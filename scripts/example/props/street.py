"""What people leave outdoors."""

from functools import cache
from itertools import product

from scripts.example import palette as c
from scripts.example.modelling import Prop, oval
from scripts.example.palette import Paint


@cache
def street_lamp() -> Prop:
    prop = Prop("Street lamp")
    prop.lathe(c.IRON, [(0.14, 0), (0.05, 0.35)], sides=6)
    prop.post(c.IRON, 0.04, 1.7, sides=6)
    prop.lathe(c.GLOW, [(0.11, 1.7), (0.19, 2.02)], sides=4)
    prop.lathe(c.IRON, [(0.26, 2.02), (0, 2.22)], sides=4)
    return prop


@cache
def barrel() -> Prop:
    prop = Prop("Barrel")
    prop.lathe(c.OAK, [(0.22, 0), (0.28, 0.2), (0.28, 0.42), (0.22, 0.62)])
    for height in (0.15, 0.42):
        prop.post(c.IRON, 0.285, 0.045, (0, height, 0), 10)
    return prop


@cache
def crate(fruit: Paint) -> Prop:
    prop = Prop("Crate")
    prop.box(c.BOARDS, (0.58, 0.34, 0.58))
    for x, z in product((-0.13, 0.13), repeat=2):
        prop.lump(fruit, (0.26, 0.24, 0.26), (x, 0.27, z), 9)
    return prop


@cache
def fence() -> Prop:
    prop = Prop("Fence")
    for x in (-0.95, 0, 0.95):
        prop.box(c.WHITE, (0.11, 0.72, 0.11), (x, 0, 0))
    for height in (0.24, 0.5):
        prop.box(c.WHITE, (2.1, 0.09, 0.05), (0, height, 0))
    return prop


@cache
def bench() -> Prop:
    prop = Prop("Bench")
    prop.box(c.TIMBER, (1.4, 0.07, 0.45), (0, 0.36, 0))
    prop.box(c.TIMBER, (1.4, 0.28, 0.06), (0, 0.55, -0.2))
    for x in (-0.55, 0.55):
        prop.box(c.IRON, (0.06, 0.36, 0.38), (x, 0, 0))
        prop.box(c.IRON, (0.06, 0.8, 0.05), (x, 0, -0.24))
    return prop


@cache
def stall(awning: Paint, fruit: Paint) -> Prop:
    prop = Prop("Market stall")
    prop.box(c.TIMBER, (2, 0.65, 0.9))
    for x, z in product((-1, 1), (-0.5, 0.5)):
        prop.box(c.WALNUT, (0.07, 1.85 - z * 0.45, 0.07), (x, 0, z))
    for stripe in range(7):
        paint, left = c.WHITE if stripe % 2 else awning, stripe * 0.32 - 1.12
        cloth = [(x, 1.85 - z * 0.45, z) for x in (left, left + 0.32) for z in (-0.7, 0.7)]
        prop.sheet(paint, cloth, (0, 0.04, 0))
        prop.box(paint, (0.32, 0.16, 0.03), (left + 0.16, 1.4, 0.7))
    for along, goods in ((-0.63, fruit), (0, c.LIME), (0.63, fruit)):
        prop.include(crate(goods), (along, 0.52, 0.12))
    return prop


def fountain() -> Prop:
    prop = Prop("Fountain")
    rim = oval(2.6, 2.6, sides=10)
    for index, (x, z) in enumerate(rim):
        prop.rod(c.STONE, (x, 0.2, z), (rim[index - 1][0], 0.2, rim[index - 1][1]), 0.27)
        prop.post(c.CREAM, 0.24, 0.46, (x, 0, z), 6)
    prop.post(c.SHALLOWS, 1.25, 0.3, sides=10)
    prop.lathe(c.CREAM, [(0.3, 0), (0.1, 1.7)], sides=8)
    for radius, height in ((0.7, 0.85), (0.38, 1.5)):
        prop.lathe(c.CREAM, [(0.15, 0), (radius, 0.22)], (0, height, 0))
        prop.post(c.SHALLOWS, radius * 0.85, 0.03, (0, height + 0.21, 0), 10)
    prop.lump(c.SKY, (0.18, 0.4, 0.18), (0, 1.7, 0), 9)
    return prop


@cache
def cart() -> Prop:
    prop = Prop("Hay cart")
    prop.box(c.RED.on("planks"), (0.95, 0.4, 1.5), (0, 0.4, 0))
    prop.lump(c.GOLD, (1, 0.8, 1.5), (0, 0.5, 0))
    for side in (-1, 1):
        prop.rod(c.WALNUT, (side * 0.5, 0.4, -0.2), (side * 0.6, 0.4, -0.2), 0.42, 12)
        prop.rod(c.OAK, (side * 0.5, 0.4, -0.2), (side * 0.63, 0.4, -0.2), 0.28, 12)
        prop.rod(c.WALNUT, (side * 0.35, 0.5, 0.6), (side * 0.35, 0.05, 1.7), 0.04)
    return prop


@cache
def tent(paint: Paint) -> Prop:
    prop = Prop("Tent")
    prop.solid(paint, [(x, y, z) for x, y in ((-1.1, 0), (1.1, 0), (0, 1.6)) for z in (-1.1, 1.1)])
    prop.sheet(c.IRON, [(-0.5, 0, 1.1), (0.5, 0, 1.1), (0, 1.25, 1.1)], (0, 0, 0.02))
    for side in (-1, 1):
        prop.rod(c.WALNUT, (side * 1.12, 0, 1.12), (side * -0.17, 1.88, 1.12), 0.05)
        prop.rod(c.CREAM, (0, 1.6, side * 1.1), (0, 0, side * 2), 0.015)
    return prop


def campfire() -> Prop:
    prop = Prop("Campfire")
    prop.post(c.SOIL, 0.9, 0.03, sides=9)
    for x, z in oval(1.2, 1.2, sides=8):
        prop.lump(c.ROCK, (0.36, 0.28, 0.36), (x, -0.03, z), 8)
    prop.lathe(c.AMBER, [(0.2, 0), (0.32, 0.3), (0, 1)], sides=5)
    prop.lathe(c.GLOW, [(0.12, 0), (0.2, 0.2), (0, 0.62)], (0.15, 0, 0.18), 5)
    return prop


@cache
def log() -> Prop:
    prop = Prop("Log")
    prop.rod(c.WALNUT, (-0.7, 0.2, 0), (0.7, 0.2, 0), 0.22, 8)
    prop.rod(c.OAK, (-0.71, 0.2, 0), (0.71, 0.2, 0), 0.17, 8)
    return prop
