"""Camera moves, in the source's own coordinates."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from sceneboard.artifacts.frame import Frame
from sceneboard.artifacts.geometry import Floats
from sceneboard.artifacts.manifest import UpAxis
from sceneboard.artifacts.transforms import unit_vectors

ViewName = Literal["front", "back", "left", "right", "top", "bottom", "iso"]

FIELD_OF_VIEW = 50
FITTING_DISTANCE = 1.4
"""In diagonals of the bounding box."""
# Azimuth and elevation in a Y-up frame, where azimuth 0 looks from +Z.
ANGLES: dict[str, tuple[float, float]] = {
    "iso": (45, math.degrees(math.atan(0.5**0.5))),
    "front": (0, 0),
    "top": (0, 90),
    "right": (90, 0),
    "back": (180, 0),
    "left": (270, 0),
    "bottom": (0, -90),
    **{f"azimuth-{azimuth}": (azimuth, 20) for azimuth in (30, 90, 150, 210, 270)},
}


@dataclass(frozen=True)
class CameraPose:
    position: Floats
    target: Floats
    up: Floats

    @classmethod
    def starting(cls, box: Floats, up: UpAxis) -> "CameraPose":
        offset = _from_y_up(np.array([1, 0.4, 1]), up) * diagonal(box)
        return cls(box.mean(axis=0) + offset, box.mean(axis=0), _from_y_up(np.array([0.0, 1, 0]), up))

    @classmethod
    def named(cls, view: str, box: Floats, up: UpAxis, distance: float | None = None) -> "CameraPose":
        azimuth, elevation = np.radians(ANGLES[view])
        back = np.array(
            [np.sin(azimuth) * np.cos(elevation), np.sin(elevation), np.cos(azimuth) * np.cos(elevation)]
        ).round(12)
        vertical = {"top": (0, 0, -1), "bottom": (0, 0, 1 if up == "Y" else -1)}.get(view, (0, 1, 0))
        offset = _from_y_up(back, up) * (distance or FITTING_DISTANCE * diagonal(box))
        return cls(box.mean(axis=0) + offset, box.mean(axis=0), _from_y_up(np.array(vertical, float), up))

    @property
    def distance(self) -> float:
        return float(np.linalg.norm(self.position - self.target))

    @property
    def axes(self) -> Floats:
        """Screen right, screen up, and back toward the eye."""
        back = unit_vectors(self.position - self.target)
        right = unit_vectors(np.cross(self.up, back))
        return np.array([right, np.cross(back, right), back])

    def orbited(self, azimuth: float, elevation: float, roll: float) -> "CameraPose":
        back = _turned(self.axes[2], self.up, azimuth)
        height = np.radians(
            np.clip(np.degrees(np.arcsin(np.clip(back @ self.up, -1, 1))) + elevation, -89, 89)
        )
        level = unit_vectors(back - (back @ self.up) * self.up)
        back = level * np.cos(height) + self.up * np.sin(height)
        return CameraPose(self.target + back * self.distance, self.target, _turned(self.up, -back, roll))

    def looking_at(self, target: Floats, distance: float | None = None) -> "CameraPose":
        return replace(self, position=target + self.axes[2] * (distance or self.distance), target=target)

    def panned(self, right: float, up: float) -> "CameraPose":
        return self.looking_at(self.target + (np.array([right, up, 0]) @ self.axes) * self.distance)

    def ray(self, x: float, y: float, width: int, height: int) -> Floats:
        """The direction through the centre of a pixel."""
        per_pixel = 2 * math.tan(math.radians(FIELD_OF_VIEW / 2)) / height
        return unit_vectors(
            np.array([(x + 0.5 - width / 2) * per_pixel, (height / 2 - y - 0.5) * per_pixel, -1]) @ self.axes
        )

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """Where points fall in a square picture, from 0 to 1 rightward and down; and their depths."""
        local = (points - self.position) @ self.axes.T
        depths = -local[:, 2]
        widths = 2 * math.tan(math.radians(FIELD_OF_VIEW / 2)) * np.maximum(depths, 1e-30)
        return 0.5 + local[:, :2] * [1, -1] / widths[:, None], depths

    def as_json(self) -> dict[str, Any]:
        return {
            "position": self.position.tolist(),
            "target": self.target.tolist(),
            "up": (self.up + 0.0).tolist(),
            "fov_deg": FIELD_OF_VIEW,
        }


def diagonal(box: Floats) -> float:
    """The length of a box's diagonal, as a scale for the camera. A box with no size gives 1."""
    return float(np.linalg.norm(box[1] - box[0])) or 1.0


def _from_y_up(vector: Floats, up: UpAxis) -> Floats:
    return vector @ Frame(up, "").to_page[:3, :3]


def _turned(vector: Floats, axis: Floats, degrees: float) -> Floats:
    """Right-handed about a unit axis."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.asarray(vector * cos + np.cross(axis, vector) * sin + axis * (axis @ vector) * (1 - cos))
