"""Rooms, open to the viewer on two sides."""

from scripts.example import palette as c
from scripts.example.props import furniture, interior
from scripts.example.props.nature import pot_plant
from scripts.example.scene import Diorama

WALL = -2.46


def reading_room() -> Diorama:
    scene = Diorama(interior.room(c.SAGE, c.PINE))
    scene.put(interior.fireplace(), 0, -2.25)
    for x in (-1.45, 1.45):
        scene.put(furniture.bookcase(), x, -2.25)
    scene.put(interior.window(c.GOLD), WALL, 0.3, 90, y=1)
    scene.put(interior.rug(c.RED, c.NAVY), 0.3, 0.35)
    scene.put(furniture.sofa(c.NAVY, 3, c.GOLD), -1.85, 0.3, 90)
    scene.put(furniture.sofa(c.GOLD, 1, c.WHITE), 1.7, -0.9, -30)
    scene.put(furniture.round_table(0.5, 0.42), 0, 0.3, 30, y=0.03)
    scene.put(interior.lamp(1.4), -2.05, -1.25)
    scene.put(furniture.drawers(c.CREAM, 0.6, 2), -2.15, 1.95, 90)
    scene.put(interior.lamp(0.25), -2.15, 1.95, y=0.62)
    scene.put(interior.picture(c.SKY), WALL, 1.9, 90, y=1.45)
    scene.put(furniture.chair(c.TEAL), 1.9, 0.7, -100)
    scene.put(interior.cat(), 0.3, -1.2, 30, scale=1.2)
    scene.put(pot_plant(), -1.2, 2.15, scale=0.9)
    scene.put(pot_plant(), 1.45, -2.25, y=2.03, scale=0.45)
    return scene


def bedroom() -> Diorama:
    scene = Diorama(interior.room(c.BLUSH, c.CREAM))
    scene.put(furniture.bed(), 0.2, -1.3)
    for x in (-1.05, 1.45):
        scene.put(furniture.drawers(c.WHITE, 0.55, 2), x, -2.15)
        scene.put(interior.lamp(0.25), x, -2.15, y=0.62)
    for x, sky in ((-0.3, c.SKY), (0.7, c.GOLD)):
        scene.put(interior.picture(sky), x, WALL, y=1.45)
    scene.put(interior.window(c.TEAL), WALL, 0.9, 90, y=1)
    scene.put(furniture.bookcase(), -2.25, -1.1, 90)
    scene.put(furniture.drawers(c.SAGE, 1.3, 3), -2.15, 0.9, 90)
    scene.put(interior.rug(c.SAGE, c.TEAL), -0.1, 1.15)
    scene.put(furniture.sofa(c.CLAY, 1, c.CREAM), 1.85, 0.4, -20)
    scene.put(furniture.round_table(0.32, 0.45), 1.7, 1.6)
    scene.put(interior.cat(), -0.1, 1.1, 50, y=0.03, scale=1.2)
    scene.scatter(pot_plant(), [(-2, 2.1), (2.15, -1.9)], scale=1.15)
    return scene


def cafe() -> Diorama:
    scene = Diorama(interior.room(c.GLOW, c.NAVY, c.PAVING))
    scene.put(furniture.counter(), 0.7, -1.45)
    for height in (1.45, 1.95):
        scene.put(interior.jar_shelf(), 1.2, -2.38, y=height)
    scene.put(interior.picture(c.BLUSH), -0.5, WALL, y=1.5)
    scene.put(furniture.drawers(c.WHITE, 1, 3), -1.6, -2.2)
    scene.put(interior.lamp(0.3), -1.6, -2.2, y=0.84)
    for z in (-1, 1.2):
        scene.put(interior.window(c.RED), WALL, z, 90, y=1)
    for x, z, paint in ((-1.35, -0.3, c.GOLD), (-0.9, 1.6, c.TEAL), (1.3, 0.8, c.WHITE)):
        scene.put(furniture.round_table(0.42, 0.72), x, z)
        for side in (-1, 1):
            scene.put(furniture.chair(paint), x + side * 0.66, z, -90 * side)
    scene.put(interior.cat(), 0.7, 2, 20, scale=1.2)
    scene.scatter(pot_plant(), [(2.2, -0.5), (-2.1, 2.2)])
    return scene
