"""A ground truth, with the samples and trees that every model's trial shares."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.geometry.alignment import box_pose
from sceneboard.scoring.geometry.body import Body
from sceneboard.scoring.geometry.gathering import Gathered, bounds, gathered, move
from sceneboard.scoring.geometry.map_mesh import MapMesh, map_mesh
from sceneboard.scoring.geometry.options import GeometryOptions
from sceneboard.scoring.geometry.placing import Placing
from sceneboard.scoring.geometry.solids import Spans, solid_of, spans_of
from sceneboard.scoring.scorer import Blocked
from sceneboard.scoring.trial_artifacts import Artifacts


class Side(NamedTuple):
    """One of the two shapes of a comparison."""

    body: Body
    samples: Body
    target: Body
    """What the other's samples are measured to: the body, or its samples."""

    @classmethod
    def of(cls, body: Body, options: GeometryOptions, random: np.random.Generator) -> "Side":
        samples = body.cloud(options.samples, random)
        return cls(body, samples, body if options.distance == "surface" else samples)


def read_shape(opened: Any, files: Artifacts, name: str) -> tuple[Gathered, Placing]:
    """What the reader made is freed on return, which matters for a large cloud."""
    placing = Placing.of(opened, files, name)
    return gathered(opened), placing


class Truth:
    """Its coordinates are moved and scaled so that its box has the centre 0 and the diagonal 1."""

    def __init__(self, files: Artifacts, name: str, options: GeometryOptions) -> None:
        self.options = options
        try:
            shape, self.placing = read_shape(files.open(name), files, name)
            box = bounds(shape)
            self.diagonal = float(np.linalg.norm(box[1] - box[0]))
            if self.diagonal < 1e-30:
                raise ValueError("has no size")
            self.normalising: Array = box_pose(box)
            move(shape.points, self.normalising)
            body = Body(shape)
        except ValueError as error:
            raise Blocked(f"its ground truth {error}") from error
        self.side = Side.of(body, options, np.random.default_rng([options.seed, 0]))
        self.solid = solid_of(body)

    @property
    def length(self) -> float:
        """The diagonal, in the unit of the figures."""
        return self.diagonal if self.options.units == "source" else 1

    @cached_property
    def spans(self) -> Spans | None:
        """None if it has no volume that can be measured."""
        try:
            is_flat = self.solid is None or not (self.solid.box[3:] > self.solid.box[:3]).all()
            spans = None if is_flat or self.solid is None else spans_of(self.solid, self.solid.box)
        except ValueError:
            return None
        return spans if spans and (spans.ends - spans.starts).sum() > 1e-3 else None

    @cached_property
    def map_mesh(self) -> MapMesh:
        return map_mesh(self.side.body)
