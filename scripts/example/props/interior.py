"""A room's shell, and what decorates it."""

from functools import cache
from itertools import product

from scripts.example import palette as c
from scripts.example.modelling import Prop
from scripts.example.palette import Paint


def room(paper: Paint, panels: Paint, floor: Paint = c.BOARDS) -> Prop:
    """Five metres square, with walls at the back and on the left."""
    prop = Prop("Room")
    prop.box(c.WALNUT, (5.4, 0.2, 5.4), (-0.06, -0.26, -0.06), 0.03)
    prop.box(floor, (5.1, 0.06, 5.1), (0, -0.06, 0))
    for yaw, length in ((0, 5.24), (90, 5.22)):
        wall = Prop("Wall")
        shift = 0.05 if yaw else -0.05
        wall.box(paper.on("stripes"), (length, 2.56, 0.14), (shift, -0.06, -2.57))
        wall.box(panels, (5.04, 0.8, 0.04), (0, 0, -2.49))
        for height, depth in ((0, 0.08), (0.78, 0.1)):
            wall.box(c.WHITE, (5.06, 0.08, depth), (0, height, -2.48))
        wall.box(c.WHITE, (length + 0.04, 0.07 + yaw / 9000, 0.22), (shift, 2.5, -2.57))
        prop.include(wall, yaw=yaw)
    return prop


@cache
def window(curtains: Paint) -> Prop:
    prop = Prop("Window")
    prop.box(c.WHITE, (1.2, 1.25, 0.06))
    prop.box(c.SKY, (1.06, 1.11, 0.08), (0, 0.07, 0))
    prop.box(c.WHITE, (0.05, 1.2, 0.1))
    prop.box(c.WHITE, (1.1, 0.05, 0.1), (0, 0.7, 0))
    prop.box(c.WHITE, (1.35, 0.05, 0.16), (0, -0.03, 0.04))
    prop.rod(c.WALNUT, (-0.92, 1.33, 0.1), (0.92, 1.33, 0.1), 0.025)
    for x in (-0.8, -0.69, -0.58, 0.58, 0.69, 0.8):
        prop.lathe(curtains, [(0.075, -0.1), (0.06, 1.32)], (x, 0, 0.1), 6)
    return prop


@cache
def picture(sky: Paint) -> Prop:
    prop = Prop("Picture")
    prop.box(c.WALNUT, (0.8, 0.62, 0.04))
    prop.box(sky, (0.7, 0.52, 0.05), (0, 0.05, 0))
    prop.rod(c.GLOW, (0.18, 0.42, 0), (0.18, 0.42, 0.03), 0.08, 10)
    prop.sheet(c.NAVY, [(-0.35, 0.05, 0), (-0.12, 0.42, 0), (0.2, 0.05, 0)], (0, 0, 0.034))
    prop.sheet(c.TEAL, [(-0.1, 0.05, 0), (0.15, 0.27, 0), (0.35, 0.05, 0)], (0, 0, 0.04))
    return prop


def rug(field: Paint, figure: Paint) -> Prop:
    prop = Prop("Rug")
    for layer, (paint, inset) in enumerate(((figure, 0), (c.CREAM, 0.2), (field, 0.32))):
        prop.box(paint, (2.8 - inset, 0.012 + layer * 0.005, 2.1 - inset))
    for x, z in product((-0.8, 0, 0.8), (-0.42, 0.42)):
        for paint, reach, top in ((c.CREAM, 0.34, 0.026), (figure, 0.2, 0.03)):
            prop.slab(paint, [(x - reach, z), (x + reach, z), (x, z - reach), (x, z + reach)], 0, top)
    for x, tassel in product((-1.45, 1.45), range(14)):
        prop.box(c.WHITE, (0.12, 0.01, 0.06), (x, 0, tassel * 0.15 - 0.975))
    return prop


@cache
def lamp(height: float) -> Prop:
    prop = Prop("Lamp")
    prop.lathe(c.IRON, [(0.08 + height * 0.06, 0), (0.02, 0.06)])
    prop.post(c.IRON, 0.016, height, sides=5)
    shade = 0.13 + height * 0.09
    prop.lathe(c.GLOW, [(shade, 0), (shade * 0.6, shade * 1.25)], (0, height, 0), 12)
    return prop


def fireplace() -> Prop:
    prop = Prop("Fireplace")
    brick = c.CLAY.on("stones")
    prop.box(brick, (1.3, 1.05, 0.4))
    prop.box(c.CREAM, (1.05, 1.4, 0.26), (0, 1.05, -0.07))
    prop.box(c.WALNUT, (1.46, 0.08, 0.5), (0, 1.05, 0.04))
    prop.box(c.IRON, (0.76, 0.7, 0.42))
    prop.box(c.STONE, (1.45, 0.06, 0.8), (0, 0, 0.2))
    prop.rod(c.WALNUT, (-0.3, 0.11, 0.33), (0.3, 0.11, 0.33), 0.06, 6)
    for x, height, paint in ((-0.14, 0.3, c.AMBER), (0, 0.45, c.GOLD), (0.15, 0.26, c.AMBER)):
        prop.lathe(paint, [(0.05, 0), (0.1, 0.09), (0, height)], (x, 0.13, 0.28), 5)
    for x in (-0.58, 0.58):
        prop.post(c.WHITE, 0.035, 0.2, (x, 1.13, 0.16))
    prop.include(picture(c.BLUSH), (0, 1.42, 0.08))
    return prop


@cache
def jar_shelf() -> Prop:
    prop = Prop("Shelf")
    prop.box(c.WALNUT, (1.5, 0.04, 0.24))
    for index, paint in enumerate((c.WHITE, c.GOLD, c.CLAY, c.WHITE, c.TEAL, c.RED)):
        prop.post(paint, 0.07, 0.15 + index % 3 * 0.04, (index * 0.24 - 0.6, 0.04, 0))
    return prop


@cache
def cat() -> Prop:
    prop = Prop("Cat")
    prop.lump(c.AMBER, (0.26, 0.32, 0.34), (0, -0.02, 0))
    prop.lump(c.AMBER, (0.21, 0.18, 0.19), (0, 0.25, 0.09))
    for x in (-0.06, 0.06):
        prop.lathe(c.AMBER, [(0.04, 0), (0, 0.1)], (x, 0.39, 0.09), 4)
    prop.rod(c.WHITE, (0, 0.03, -0.12), (0.26, 0.03, -0.1), 0.03)
    return prop
