"""A small modelling kit in which every part is the convex hull of a few points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scripts.example.palette import Paint

Point = tuple[float, float, float]
Points = NDArray[np.float64]
Outline = Sequence[tuple[float, float]]
ORIGIN = (0.0, 0.0, 0.0)


def turned(points: Points, yaw: float) -> Points:
    """Turned about the vertical by `yaw` degrees."""
    cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    rotation: Points = np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
    return points @ rotation


def oval(width: float, depth: float, x: float = 0, z: float = 0, sides: int = 12) -> Outline:
    angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
    return [(x + width / 2 * math.cos(angle), z + depth / 2 * math.sin(angle)) for angle in angles]


def rounded_square(width: float, radius: float) -> Outline:
    reach = width / 2 - radius
    corner = oval(2 * radius, 2 * radius, sides=16)
    return [(x + math.copysign(reach, x), z + math.copysign(reach, z)) for x, z in corner]


@dataclass(eq=False)
class Prop:
    """One mesh. A part's `at` is the middle of its underside."""

    name: str
    parts: list[tuple[Paint, Points]] = field(default_factory=list)

    @property
    def points(self) -> Points:
        return np.concatenate([points for _, points in self.parts])

    def solid(self, paint: Paint, points: ArrayLike, at: Point = ORIGIN) -> None:
        self.parts.append((paint, np.asarray(points, float) + at))

    def box(self, paint: Paint, size: Point, at: Point = ORIGIN, bevel: float = 0) -> None:
        signs, half = np.array(list(product((-1, 1), repeat=3))), np.array(size) / 2
        corners = [signs * (half - bevel + bevel * axis) for axis in np.eye(3)]
        self.solid(paint, np.concatenate(corners) + np.array([0, half[1], 0]), at)

    def slab(self, paint: Paint, outline: Outline, bottom: float, top: float) -> None:
        self.solid(paint, [(x, y, z) for x, z in outline for y in (bottom, top)])

    def lathe(self, paint: Paint, profile: Outline, at: Point = ORIGIN, sides: int = 10) -> None:
        """`profile` lists (radius, height) pairs."""
        rings = [(x, y, z) for radius, y in profile for x, z in oval(2 * radius, 2 * radius, sides=sides)]
        self.solid(paint, rings, at)

    def post(self, paint: Paint, radius: float, height: float, at: Point = ORIGIN, sides: int = 8) -> None:
        self.lathe(paint, [(radius, 0), (radius, height)], at, sides)

    def rod(self, paint: Paint, start: Point, end: Point, radius: float, sides: int = 4) -> None:
        along = np.subtract(end, start) / math.dist(start, end)
        across = np.cross(along, (1, 0, 0) if abs(along[1]) > 0.9 else (0, 1, 0))
        across /= np.linalg.norm(across)
        ring = np.array(oval(2 * radius, 2 * radius, sides=sides)) @ [across, np.cross(along, across)]
        self.solid(paint, np.concatenate([ring + start, ring + end]))

    def sheet(self, paint: Paint, corners: ArrayLike, thickness: Point) -> None:
        self.solid(paint, np.concatenate([np.asarray(corners), np.add(corners, thickness)]))

    def lump(self, paint: Paint, size: Point, at: Point = ORIGIN, corners: int = 18) -> None:
        """An uneven ball, for foliage and rocks."""
        chance = Random(f"{self.name} {len(self.parts)}")
        heights = np.linspace(-0.97, 0.97, corners)
        angles = np.array([index * 2.4 + chance.uniform(-0.2, 0.2) for index in range(corners)])
        radii = np.sqrt(1 - heights**2)
        ball = np.column_stack([radii * np.cos(angles), heights + 0.97, radii * np.sin(angles)])
        self.solid(paint, ball * size / 2, at)

    def include(self, other: "Prop", at: Point = ORIGIN, yaw: float = 0, scale: float = 1) -> None:
        for paint, points in other.parts:
            self.solid(paint, turned(points, yaw) * scale, at)
