"""Carries masks from several pictures of a mesh or cloud onto points of its surface."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import Floats, Part
from sceneboard.inspection.camera import CameraPose
from sceneboard.inspection.segmenting.models import Mask

SAMPLES = 300_000
DEPTH_CELLS = 192
"""Across a picture. So few that the samples of a surface leave no gaps to see through."""
DEPTH_SLACK = 6
"""How far behind the nearest sample one still counts as seen, in widths of a cell."""
SAME_THING = 0.5

Indices = NDArray[np.intp]


class LiftedMask(NamedTuple):
    """One mask in one picture. Both arrays have a value for each sample."""

    score: float
    inside: Mask
    seen: Mask


@dataclass(eq=False)
class Segment:
    """What several sightings show."""

    sightings: list[LiftedMask]

    @property
    def score(self) -> float:
        return max(each.score for each in self.sightings)

    @cached_property
    def seen(self) -> Mask:
        return np.asarray(np.any([each.seen for each in self.sightings], axis=0))

    @cached_property
    def inside(self) -> Mask:
        """The samples that most of the pictures which show them put in the mask."""
        votes = np.sum([each.inside for each in self.sightings], axis=0)
        return np.asarray(2 * votes > np.sum([each.seen for each in self.sightings], axis=0))

    @cached_property
    def confirmed(self) -> Mask:
        """Less what only one of three or more masks holds, since one may have spilt onto a neighbour."""
        votes = np.sum([each.inside for each in self.sightings], axis=0)
        return np.asarray(self.inside & (votes >= (2 if len(self.sightings) > 2 else 1)))


def surface_samples(parts: Sequence[Part]) -> tuple[Floats, Indices]:
    """Points spread evenly over the faces, and a cloud's own points; and the index of each one's part."""
    random = np.random.default_rng(0)
    shapes = [(at, part.placed(shape), shape.faces) for at, part in enumerate(parts) for shape in part.shapes]
    surfaces = [(at, positions[faces]) for at, positions, faces in shapes if faces is not None]
    clouds = [(at, positions) for at, positions, faces in shapes if faces is None]
    points, owners = [np.empty((0, 3))], [np.empty(0, np.intp)]
    if surfaces:
        corners, owner = _joined(surfaces)
        areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
        chosen = random.choice(len(areas), SAMPLES, p=areas / areas.sum() if areas.any() else None)
        points.append(np.einsum("nc,ncx->nx", random.dirichlet([1, 1, 1], SAMPLES), corners[chosen]))
        owners.append(owner[chosen])
    if clouds:
        positions, owner = _joined(clouds)
        chosen = random.choice(len(positions), min(SAMPLES, len(positions)), replace=False)
        points.append(positions[chosen])
        owners.append(owner[chosen])
    return np.concatenate(points), np.concatenate(owners)


def sightings(points: Floats, camera: CameraPose, found: Sequence[tuple[float, Mask]]) -> list[LiftedMask]:
    """Which of the points each mask covers, in a square picture from `camera`."""
    from scipy.ndimage import minimum_filter

    places, depths = camera.project(points)
    in_frame = (depths > 0) & ((places >= 0) & (places < 1)).all(axis=1)
    places = np.where(in_frame[:, None], places, 0)
    column, row = (places * DEPTH_CELLS).astype(int).T
    nearest = np.full((DEPTH_CELLS, DEPTH_CELLS), np.inf)
    np.minimum.at(nearest, (row[in_frame], column[in_frame]), depths[in_frame])
    # Widened by a cell, so that a mask's ragged edge does not spill onto what lies behind.
    in_front = minimum_filter(nearest, 3)[row, column]
    seen = in_frame & (depths <= in_front + DEPTH_SLACK * depths / DEPTH_CELLS)

    def covered(mask: Mask) -> Mask:
        x, y = (places * len(mask)).astype(int).T
        return np.asarray(seen & mask[y, x])

    return [LiftedMask(score, covered(mask), seen) for score, mask in found]


def things_in(sample_count: int, all_sightings: Sequence[LiftedMask]) -> list[Segment]:
    """Joins those that agree on the samples which both see, the closest pair first. Sorted by score."""
    things = [Segment([each]) for each in all_sightings if each.inside.any()]
    agreements = {pair: _agreement(*pair) for pair in combinations(things, 2)}
    while max(agreements.values(), default=0) >= SAME_THING:
        one, other = max(agreements, key=agreements.__getitem__)
        joined = Segment(one.sightings + other.sightings)
        things = [thing for thing in things if thing not in (one, other)]
        agreements = {pair: value for pair, value in agreements.items() if {one, other}.isdisjoint(pair)}
        agreements |= {(thing, joined): _agreement(thing, joined) for thing in things}
        things.append(joined)

    # What is mostly made of things that more pictures support is those things, taken together or in part.
    distinct, claimed = [], np.zeros(sample_count, bool)
    for thing in sorted(things, key=lambda thing: -len(thing.sightings)):
        if claimed[thing.confirmed].sum() < SAME_THING * thing.confirmed.sum():
            distinct.append(thing)
            claimed |= thing.inside
    return sorted(distinct, key=lambda thing: -thing.score)


def _agreement(one: Segment, other: Segment) -> float:
    first, second = one.inside & other.seen, other.inside & one.seen
    return float((first & second).sum() / max((first | second).sum(), 1))


def _joined(arrays: list[tuple[int, Floats]]) -> tuple[Floats, Indices]:
    owners = np.repeat([at for at, _ in arrays], [len(rows) for _, rows in arrays])
    return np.concatenate([rows for _, rows in arrays]), owners
