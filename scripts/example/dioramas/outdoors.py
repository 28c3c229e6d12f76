"""Landscapes. The viewer looks from +x and +z, so tall things stand at the back."""

from scripts.example import palette as c
from scripts.example.modelling import oval, rounded_square
from scripts.example.props import buildings, nature, street, waterfront
from scripts.example.props.buildings import house
from scripts.example.scene import Diorama


def harbour() -> Diorama:
    ground, quay = nature.land(c.SEA, 18, c.TEAL), 0.7
    shore = [(x, min(z, -2.4)) for x, z in rounded_square(17.9, 2)]
    ground.slab(c.SHALLOWS, [(x, min(z, -1.3)) for x, z in rounded_square(17.94, 2)], -0.1, 0.02)
    ground.slab(c.SHALLOWS, oval(5.6, 6.6, -6.1, 4.6), -0.1, 0.02)
    ground.slab(c.STONE, shore, -0.1, quay - 0.05)
    ground.slab(c.PAVING, shore, quay - 0.05, quay)
    ground.slab(c.GRASS, [(x, min(z, -5.2)) for x, z in rounded_square(17.6, 2)], 0, quay + 0.03)
    ground.box(c.STONE, (1.5, quay - 0.02, 6), (-6.3, 0, 0.4))
    ground.lathe(c.ROCK, [(2.3, -0.1), (1.9, quay)], (-6.3, 0, 4.6), 9)
    ground.post(c.GRASS, 1.8, 0.06, (-6.3, quay, 4.6), 9)
    scene = Diorama(ground)
    scene.put(buildings.lighthouse(), -6.3, 4.6, 60, y=quay)
    scene.put(house(c.GOLD, c.CLAY, 2), -5.2, -6.2, y=quay)
    scene.put(house(c.WHITE, c.NAVY, 3, c.RED), -2.1, -6.4, y=quay)
    scene.put(house(c.BLUSH, c.CLAY, 2, c.NAVY), 1, -6.1, y=quay)
    scene.put(house(c.SKY, c.SLATE, 1, c.NAVY), 4.2, -6.3, y=quay)
    scene.scatter(nature.tree(), [(7.2, -7.2), (-7.7, -4.6)], y=quay)
    scene.scatter(nature.pine(), [(-7.6, -7.4)], y=quay, scale=1.3)
    scene.scatter(nature.bush(c.PINK), [(6.3, -5.4), (8, -5.5), (2.7, -4.8)], y=quay)
    scene.put(street.stall(c.RED, c.SKY), 7, -3.7, y=quay)
    for x in (-1.6, 4.2):
        scene.put(waterfront.pier(), x, 0)
    for x in (-5, -0.4, 3):
        scene.put(street.street_lamp(), x, -2.8, y=quay)
    scene.put(street.bench(), 1.3, -3.3, y=quay)
    scene.scatter(street.barrel(), [(-3.8, -3), (-3.2, -3.3), (4.4, 1.7)], y=quay - 0.02)
    scene.scatter(street.crate(c.AMBER), [(5.2, -3.1), (-2.6, -2.9), (-1.7, 1.5)], y=quay - 0.02)
    scene.put(waterfront.trawler(c.RED), 0.2, 0.7, 4, scale=1.25)
    scene.put(waterfront.trawler(c.NAVY), 6.1, 0.4, -6, scale=1.1)
    scene.put(waterfront.sailing_boat(c.NAVY, c.RED), 5.4, 5.8, 115, scale=1.15)
    scene.put(waterfront.sailing_boat(c.WHITE, c.GOLD), -0.6, 6.3, 140)
    scene.put(waterfront.rowing_boat(), -3.3, 0, 170, scale=0.65)
    scene.put(waterfront.rowing_boat(), 2.6, -0.6, 10, scale=0.6)
    scene.scatter(waterfront.buoy(), [(2.2, 7.7), (7.9, 3.4), (-2.6, 3.9)])
    scene.scatter(nature.rock(), [(-4.3, 5.6), (-5.5, 6.8), (-7.6, 6.4), (-4.6, 3.2), (-7.8, 2), (-7.7, -1)])
    return scene


def village() -> Diorama:
    ground = nature.land(c.GRASS, 18)
    ground.box(c.SAND, (1.6, 0.02, 9), (0.4, 0, 4.4))
    ground.box(c.SAND, (8.6, 0.025, 1.4), (4.6, 0, 0))
    ground.post(c.PAVING, 3.1, 0.04, sides=16)
    ground.lathe(c.GRASS, [(3.3, 0), (2.9, 0.7), (2.1, 1.2)], (-5.3, 0, -5.3), 11)
    nature.add_pond(ground, 4.6, 3.4, -4.6, 6.2)
    scene = Diorama(ground)
    scene.put(buildings.windmill(), -5.3, -5.3, 40, y=1.2, scale=1.1)
    scene.put(house(c.CREAM, c.CLAY, 2), 0.3, -5.3)
    scene.put(house(c.WHITE, c.RED, 1, c.NAVY), 4.2, -3.9, -10)
    scene.put(house(c.GOLD, c.SLATE, 1, c.RED), -5.4, 0.9, 90)
    scene.put(street.fountain(), 0, 0, scale=0.85)
    scene.put(street.cart(), 6.4, -0.1, 80)
    scene.put(street.bench(), -1.9, -1.7, 45)
    for x, z in ((2.3, -1.5), (-1, 2.8)):
        scene.put(street.street_lamp(), x, z)
    for along in (3.2, 5.2, 7.2):
        scene.put(street.fence(), along, 2.2)
        scene.put(street.fence(), 2.1, along + 0.1, 90)
    scene.scatter(nature.sheep(), [(3.8, 4), (5.9, 3.6), (4.6, 6.6), (6.8, 5.9), (5.4, 5.2)], scale=1.15)
    scene.scatter(nature.tree(), [(7.3, -6.6), (-7.6, 3.9), (3.3, -7.4)], scale=1.15)
    scene.scatter(nature.tree(c.AMBER), [(7.5, -2.8), (-7.6, -1.6)])
    scene.scatter(nature.pine(), [(-1.9, -7.7), (5.4, -7.7)], scale=1.2)
    scene.scatter(nature.bush(c.PINK), [(2.2, -3.4), (-3.4, 2.6), (-1.3, 4.2), (-1.2, 7.9)])
    scene.scatter(nature.bush(c.GOLD), [(-1.6, -3.7), (6, -2), (-3.6, -1)])
    scene.scatter(nature.rock(), [(-7.4, 7), (-2.2, 5.2)], scale=0.7)
    scene.put(waterfront.rowing_boat(), -4.8, 6.4, 70, scale=0.6)
    return scene


def winter_camp() -> Diorama:
    ground = nature.land(c.SNOW.on("speckle"), 16, c.SLATE)
    nature.add_pond(ground, 5.4, 4, 3.8, 4.4, c.SKY)
    for x, z, radius, height in ((-4.6, -4.6, 3.2, 6.4), (-1.2, -5.6, 2.3, 4.2), (-5.8, -1.5, 2.1, 3.4)):
        ground.lathe(c.SLATE, [(radius, 0), (radius * 0.48, height * 0.6)], (x, 0, z), 7)
        ground.lathe(c.SNOW, [(radius * 0.51, height * 0.58), (0.1, height)], (x, 0, z), 7)
    scene = Diorama(ground)
    scene.put(house(c.RED.on("planks"), c.SNOW, 1, c.NAVY), 3.4, -3.8, -8, scale=1.25)
    scene.put(street.tent(c.AMBER), -4.4, 2.6, 80)
    scene.put(street.tent(c.TEAL), -1.8, -1.5, 25, scale=0.9)
    scene.put(street.campfire(), -0.9, 2)
    for x, z, yaw in ((-1.2, 3.7, 10), (0.7, 1.3, 110), (6.2, -2.4, 90), (6.7, -2.4, 90)):
        scene.put(street.log(), x, z, yaw)
    scene.put(nature.snowman(), 5.4, 0.4, 30)
    scene.put(street.street_lamp(), 1.4, -1.2)
    forest = [(6.6, -6.2), (6.9, -4.2), (1.3, -6.9), (4.2, -6.9), (-6.8, 1.2), (-6.6, 4.6), (-5.6, 6.5)]
    scene.scatter(nature.pine(snowy=True), forest, scale=1.15)
    scene.scatter(nature.pine(snowy=True), [(-3.6, 6.7), (7, -0.6), (-4, -0.6)], scale=0.65)
    scene.scatter(nature.rock(), [(0.4, 6.2), (6.7, 2.3), (-1.4, 6.8)], scale=0.8)
    scene.scatter(street.barrel(), [(4.9, -1.5), (-3, 4.4)])
    scene.put(waterfront.rowing_boat(), 3.8, 4.4, 120, scale=0.75)
    return scene


def market_square() -> Diorama:
    ground = nature.land(c.PAVING, 15)
    ground.post(c.BLUSH.on("stones"), 2.6, 0.02, (1.4, 0, 1.4), 20)
    scene = Diorama(ground)
    scene.put(buildings.clock_tower(), -5.4, -5.4)
    scene.put(house(c.BLUSH, c.CLAY, 2), -2.4, -5.6)
    scene.put(house(c.CREAM, c.SLATE, 2, c.RED), 0.7, -5.6)
    scene.put(house(c.SAGE, c.CLAY, 1, c.NAVY), 3.8, -5.6)
    scene.put(house(c.GOLD, c.RED, 2, c.NAVY), -5.6, -2.2, 90)
    scene.put(house(c.WHITE, c.NAVY), -5.6, 0.9, 90)
    scene.put(street.fountain(), 1.4, 1.4)
    scene.put(street.stall(c.RED, c.AMBER), 0.4, -2.4)
    scene.put(street.stall(c.TEAL, c.RED), 4.4, -2.1, -15)
    scene.put(street.stall(c.GOLD, c.PINK), -2.6, 3, 80)
    scene.put(street.cart(), 5.6, 1.8, 20)
    scene.put(street.bench(), 1.2, 5.4, 180)
    scene.scatter(nature.tree(c.PINK), [(-5.6, 4.8), (6.3, -4.6)], scale=1.1)
    for x, z in ((-2.4, -1.6), (3.2, 5.6), (-1.4, 5.8)):
        scene.put(street.street_lamp(), x, z)
    scene.scatter(street.barrel(), [(2.2, -2.6), (-3.2, 4.9), (6.3, -1)])
    scene.scatter(street.crate(c.RED), [(-2.5, 1.1), (2.6, -1.8)])
    scene.scatter(nature.bush(c.GOLD), [(6, 5.6), (5, 6.3), (-3.8, 6.4)])
    return scene


def kitchen_garden() -> Diorama:
    ground = nature.land(c.GRASS, 14)
    ground.box(c.PAVING, (1.3, 0.03, 8.6), (-0.6, 0, 2.6))
    ground.box(c.PAVING, (7, 0.04, 1.6), (-1.6, 0, -1.5))
    nature.add_pond(ground, 3, 2.6, -4.2, 4.2)
    scene = Diorama(ground)
    scene.put(house(c.WHITE, c.TEAL, 2, c.RED), -2.8, -4.2, scale=1.2)
    scene.put(house(c.RED.on("planks"), c.SLATE, 1, c.WALNUT), 0.9, -4.4, scale=0.9)
    for row, crop in enumerate((c.AMBER, c.LIME, c.RED, c.PINE)):
        scene.put(nature.crop_bed(crop), 2.6, 0.8 + row * 1.25, scale=1.15)
    for along in (-3.7, 1.6, 3.7):
        scene.put(street.fence(), along, 6.4)
    for along in (0.2, 2.3, 4.4):
        scene.put(street.fence(), 6.2, along, 90)
    scene.scatter(nature.tree(c.PINK), [(4.7, -4.8), (-5.4, 0.4)], scale=1.15)
    scene.put(nature.pine(), -5.7, -5.4, scale=1.2)
    scene.put(street.cart(), 4.2, -1.6, 60)
    scene.put(street.bench(), -3.2, 1.4, 20)
    scene.put(street.street_lamp(), 0.5, -0.2)
    scene.put(nature.sheep(), -2.2, 3.2, 40, scale=1.2)
    scene.scatter(street.barrel(), [(2.6, -3.2), (-0.7, -2.8)])
    scene.scatter(nature.bush(c.GOLD), [(-1.9, 5.5), (-5.9, 2.6), (5.3, 5.6), (-4.9, -2.6)])
    return scene
