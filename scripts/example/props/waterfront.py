"""Boats and what they moor to."""

from functools import cache
from itertools import product

from scripts.example import palette as c
from scripts.example.modelling import Prop
from scripts.example.palette import Paint

_DECK = [(0, 1.6), (0.42, 0.95), (0.6, 0.1), (0.56, -0.7), (0.42, -1.3)]


def _hull(name: str, paint: Paint) -> Prop:
    prop = Prop(name)
    deck = [(side * x, z) for x, z in _DECK for side in (-1, 1)]
    prop.solid(paint, [(x * k, y, z * k) for x, z in deck for k, y in ((0.72, -0.1), (1, 0.4))])
    prop.slab(c.BOARDS, [(x * 0.95, z * 0.95) for x, z in deck], 0.38, 0.42)
    for side, index in product((-1, 1), range(len(_DECK) - 1)):
        (x, z), (next_x, next_z) = _DECK[index : index + 2]
        prop.rod(c.WHITE, (side * x, 0.44, z), (side * next_x, 0.44, next_z), 0.07)
    prop.rod(c.WHITE, (-0.42, 0.44, -1.3), (0.42, 0.44, -1.3), 0.07)
    return prop


@cache
def sailing_boat(paint: Paint, jib: Paint) -> Prop:
    prop = _hull("Sailing boat", paint)
    prop.rod(c.WALNUT, (0, 0.4, 0.35), (0, 3.5, 0.35), 0.05)
    prop.rod(c.WALNUT, (0, 0.85, 0.35), (0.25, 0.85, -1.3), 0.04)
    prop.solid(c.WHITE, [(0, 0.92, 0.3), (0, 3.3, 0.3), (0.25, 0.92, -1.25), (0.32, 1.7, -0.3)])
    prop.solid(jib, [(0, 0.6, 1.55), (0, 3, 0.42), (0.15, 0.75, 0.45), (0.25, 1.4, 0.8)])
    prop.sheet(c.RED, [(0, 3.5, 0.35), (0, 3.3, 0.35), (0, 3.42, -0.15)], (0.02, 0, 0))
    return prop


@cache
def trawler(paint: Paint) -> Prop:
    prop = _hull("Trawler", paint)
    prop.box(c.WHITE, (0.72, 0.75, 0.9), (0, 0.4, -0.35))
    prop.box(c.NAVY, (0.74, 0.24, 0.66), (0, 0.8, -0.35))
    prop.box(c.NAVY, (0.52, 0.24, 0.92), (0, 0.8, -0.35))
    prop.box(paint, (0.88, 0.09, 1.08), (0, 1.15, -0.35), 0.03)
    prop.post(c.GOLD, 0.11, 0.42, (0, 1.2, -0.55))
    prop.rod(c.WALNUT, (0, 0.4, 0.55), (0, 2.1, 0.55), 0.04)
    prop.rod(c.IRON, (0, 2.05, 0.55), (0, 0.5, 1.55), 0.015)
    prop.box(c.SKY, (0.3, 0.2, 0.3), (0.1, 0.42, 0.85))
    return prop


@cache
def rowing_boat() -> Prop:
    prop = _hull("Rowing boat", c.GOLD)
    for z in (-0.7, 0.3):
        prop.box(c.WALNUT, (1.05, 0.08, 0.3), (0, 0.45, z))
    for side in (-1, 1):
        prop.rod(c.OAK, (side * 0.15, 0.68, 0), (side * 1.3, 0.1, -0.6), 0.05)
    return prop


@cache
def pier() -> Prop:
    prop = Prop("Pier")
    prop.box(c.TIMBER, (1.3, 0.12, 4.8), (0, 0.55, 0))
    for x, z in product((-0.68, 0.68), (-2.1, -0.65, 0.8, 2.25)):
        prop.post(c.WALNUT, 0.1, 1.05, (x, -0.1, z), 6)
        prop.post(c.WHITE, 0.11, 0.07, (x, 0.93, z), 6)
    return prop


@cache
def buoy() -> Prop:
    prop = Prop("Buoy")
    prop.lathe(c.RED, [(0.28, -0.05), (0.3, 0.12), (0.16, 0.3)], sides=8)
    prop.lathe(c.WHITE, [(0.16, 0.3), (0.07, 0.65)], sides=8)
    prop.lump(c.GOLD, (0.18, 0.18, 0.18), (0, 0.62, 0), 8)
    return prop
