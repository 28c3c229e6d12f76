"""Houses, towers and their doors and windows."""

from functools import cache
from itertools import product

from scripts.example import palette as c
from scripts.example.modelling import Prop, oval
from scripts.example.palette import Paint


@cache
def _window(shutters: Paint) -> Prop:
    prop = Prop("Window")
    prop.box(c.WHITE, (0.52, 0.64, 0.08))
    prop.box(c.GLOW, (0.4, 0.52, 0.1), (0, 0.06, 0))
    prop.box(c.WALNUT, (0.04, 0.52, 0.12), (0, 0.06, 0))
    prop.box(c.WALNUT, (0.4, 0.04, 0.12), (0, 0.32, 0))
    prop.box(shutters, (0.84, 0.58, 0.05), (0, 0.03, 0))
    return prop


@cache
def _door(paint: Paint) -> Prop:
    prop = Prop("Door")
    prop.box(c.WHITE, (0.72, 1.3, 0.1))
    prop.box(paint, (0.56, 1.22, 0.14))
    prop.box(c.ROCK, (0.9, 0.14, 0.5))
    return prop


@cache
def house(walls: Paint, roof: Paint, storeys: int = 1, trim: Paint = c.TEAL) -> Prop:
    prop = Prop("House")
    eaves = 0.6 + 1.2 * storeys
    ridge = eaves + 1.25
    prop.box(c.STONE, (2.7, 0.35, 2.7))
    gable = [(-1.3, 0), (1.3, 0), (-1.3, eaves), (1.3, eaves), (0, ridge)]
    prop.solid(walls, [(x, y, z) for x, y in gable for z in (-1.3, 1.3)])
    for side in (-1, 1):
        slope = [(x, y, z) for x, y in ((0, ridge), (side * 1.55, eaves - 0.24)) for z in (-1.52, 1.52)]
        prop.sheet(roof if roof == c.SNOW else roof.on("shingles"), slope, (0, 0.18, 0))
        prop.rod(c.WHITE, (0, ridge, 1.5), (side * 1.55, eaves - 0.24, 1.5), 0.07)
    prop.box(c.STONE, (0.42, 1.1, 0.42), (0.65, eaves + 0.5, -0.6))
    prop.box(c.IRON, (0.5, 0.08, 0.5), (0.65, eaves + 1.6, -0.6))
    prop.rod(trim, (0, eaves + 0.4, 1.25), (0, eaves + 0.4, 1.34), 0.2, 8)
    prop.include(_door(trim), (-0.58, 0, 1.33))
    for storey in range(storeys):
        sill = 0.72 + 1.2 * storey
        for x in (0.58, -0.58) if storey else (0.58,):
            prop.include(_window(trim), (x, sill, 1.3))
        for x, z, yaw in ((1.3, 0, 90), (-1.3, 0, 90), (0, -1.3, 0)):
            prop.include(_window(trim), (x, sill, z), yaw)
    return prop


def lighthouse() -> Prop:
    prop = Prop("Lighthouse")
    prop.post(c.STONE, 1.25, 0.5, sides=12)
    for band in range(5):
        profile = [(1.05 - band * 0.08, 0), (0.97 - band * 0.08, 0.9)]
        prop.lathe(c.RED if band % 2 else c.WHITE, profile, (0, 0.5 + band * 0.9, 0), 12)
    prop.include(_door(c.NAVY), (0, 0.3, 1.02), scale=0.85)
    for height, reach in ((2.5, 0.84), (4.25, 0.68)):
        prop.box(c.NAVY, (0.24, 0.42, 0.1), (0, height, reach))
    prop.lathe(c.NAVY, [(0.65, 0), (1.05, 0.2), (1.05, 0.3)], (0, 4.9, 0), 12)
    rail = oval(1.95, 1.95)
    for index, (x, z) in enumerate(rail):
        prop.rod(c.WHITE, (x, 5.2, z), (x, 5.6, z), 0.03)
        prop.rod(c.WHITE, (x, 5.6, z), (rail[index - 1][0], 5.6, rail[index - 1][1]), 0.03)
    prop.post(c.GLOW, 0.5, 0.9, (0, 5.2, 0))
    for x, z in oval(1.02, 1.02, sides=8):
        prop.rod(c.IRON, (x, 5.2, z), (x, 6.1, z), 0.035)
    prop.lathe(c.RED, [(0.74, 0), (0.45, 0.4), (0, 0.7)], (0, 6.1, 0), 8)
    prop.lump(c.GOLD, (0.2, 0.2, 0.2), (0, 6.76, 0), 10)
    return prop


@cache
def windmill() -> Prop:
    prop = Prop("Windmill")
    prop.lathe(c.STONE, [(1.45, 0), (1.32, 1)], sides=8)
    prop.lathe(c.WHITE, [(1.28, 1), (0.88, 4)], sides=8)
    prop.lathe(c.CLAY.on("shingles"), [(1.15, 3.9), (0.8, 4.7), (0, 5.3)], sides=8)
    prop.include(_door(c.RED), (0, 0, 1.3))
    prop.include(_window(c.RED), (1.04, 2, 0), 90)
    prop.rod(c.WALNUT, (0, 4, 0.5), (0, 4, 1.55), 0.16, 8)
    for x, y in product((-1, 1), repeat=2):
        prop.rod(c.WALNUT, (0, 4, 1.42), (1.9 * x, 4 + 1.9 * y, 1.42), 0.06)
        sail = [(x * r - y * w, 4 + y * r + x * w, 1.38) for r in (0.5, 1.85) for w in (0, 0.48)]
        prop.sheet(c.CREAM.on("planks"), sail, (0, 0, 0.03))
    return prop


def clock_tower() -> Prop:
    prop = Prop("Clock tower")
    prop.box(c.STONE, (1.9, 3.9, 1.9))
    prop.box(c.CREAM, (2.1, 1.5, 2.1), (0, 3.9, 0), 0.06)
    prop.lathe(c.TEAL.on("shingles"), [(1.8, 5.4), (0, 7.3)], sides=4)
    prop.rod(c.GOLD, (0, 7.1, 0), (0, 7.8, 0), 0.04)
    prop.include(_door(c.RED), (0, 0, 0.96))
    faces = Prop("Clock faces")
    faces.rod(c.NAVY, (0, 4.6, -1.09), (0, 4.6, 1.09), 0.55, 14)
    faces.rod(c.WHITE, (0, 4.6, -1.11), (0, 4.6, 1.11), 0.46, 14)
    faces.box(c.IRON, (0.06, 0.38, 2.26), (0, 4.58, 0))
    faces.box(c.IRON, (0.28, 0.06, 2.26), (0.12, 4.57, 0))
    faces.box(c.NAVY, (0.3, 0.8, 1.94), (0, 2.4, 0))
    prop.include(faces)
    prop.include(faces, yaw=90)
    return prop
