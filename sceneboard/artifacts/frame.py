"""How a source's coordinates map to the page's, where Y is up and float32 must do."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from sceneboard.artifacts.geometry import Floats
from sceneboard.artifacts.manifest import Bounds, SourceFrame
from sceneboard.artifacts.transforms import extremes, transformed
from sceneboard.model.stated_frame import UpAxis

_TURNS: dict[UpAxis, list[list[int]]] = {
    "Y": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "-Y": [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    "Z": [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
    "-Z": [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
    "X": [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
    "-X": [[0, 1, 0], [-1, 0, 0], [0, 0, 1]],
}
"""The rotation that takes each axis to Y: about X, or else about Z."""


@dataclass(frozen=True)
class Frame:
    """A source file's up axis and unit, and where the page puts its origin."""

    up: UpAxis
    unit: str
    origin: tuple[float, ...] = (0, 0, 0)
    """The source's point that the page takes for its origin."""
    scale: float = 1
    """The page's length for one of the source's. It is 1 unless the case's files differ in unit."""

    @classmethod
    def around(cls, up: UpAxis, unit: str, low: Floats, high: Floats) -> "Frame":
        """Only data far from its origin, such as a survey, is moved."""
        centre = (low + high) / 2
        is_far = np.abs(centre).max() > 100 * np.linalg.norm(high - low)
        return cls(up, unit, tuple(np.round(centre).tolist()) if is_far else (0, 0, 0))

    @property
    def to_page(self) -> Floats:
        """The 4 x 4 matrix from the source's coordinates to the page's."""
        matrix = np.eye(4)
        matrix[:3, :3] = np.multiply(_TURNS[self.up], self.scale)
        matrix[:3, 3] = -matrix[:3, :3] @ self.origin
        return matrix

    def page_box(self, points: Floats) -> Bounds:
        """The box around some of the source's points, in the page's coordinates."""
        low, high = extremes(transformed(points, self.to_page)).tolist()
        return {"min": low, "max": high}

    def as_json(self) -> SourceFrame:
        """The `frame` of a scene's manifest."""
        # A list, as it is when it comes back from the cache.
        frame = {"up": self.up, "unit": self.unit, "origin": list(self.origin)}
        return cast(SourceFrame, frame if self.scale == 1 else frame | {"scale": self.scale})
