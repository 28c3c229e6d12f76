"""Places labels beside points so that none overlaps another, covers a point or leaves the plot.

A plot stretches between two widths while its labels keep their size and their offset from their point.
Every edge then moves linearly with the width, so two boxes that lie the same way round at both extremes
are apart at every width between. Arrays of boxes and lines are (extreme, item, [x1, y1, x2, y2]).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

LABEL_HEIGHT = 16
POINT_RADIUS = 6
_SIDE_GAP = 3
_DISTANCES = (10, 20, 30, 42, 56, 74, 98)
_DIRECTIONS = 16

# What a candidate costs, in pixels of distance from its point.
_LEADER_COST = 14
_FRONTIER_COST = 30
_CROSSING_COST = 150
_GRAZING_COST = 25
_NEIGHBOUR_COST = 16


@dataclass(frozen=True)
class Plot:
    narrowest: int
    widest: int
    height: int


@dataclass(frozen=True)
class Placement:
    """In pixels from the point."""

    x: int
    """Of the label's start, middle or end, as `side` says."""
    y: int
    """Of the label's middle."""
    side: int
    """1 if the label runs right from x, -1 if left, 0 if centred."""
    leader: tuple[int, int] | None
    """The end of a line from the point, for a label that had to stand off."""


def _candidates() -> list[Placement]:
    found = []
    for distance in _DISTANCES:
        for angle in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
            across, down = np.cos(angle), np.sin(angle)
            x, y = round(distance * across), round(distance * down)
            side = int(np.sign(round(across, 3)))
            middle = y + round(down * abs(down) * LABEL_HEIGHT / 2)
            found.append(Placement(x, middle, side, (x, y) if distance > _DISTANCES[0] else None))
    return found


_CANDIDATES = _candidates()
_X, _Y, _SIDE = np.array([(spot.x, spot.y, spot.side) for spot in _CANDIDATES], dtype=float).T
_LEADERS = np.array([(0, 0, *(spot.leader or (0, 0))) for spot in _CANDIDATES], dtype=float)
_HAS_LEADER = _LEADERS.any(axis=1)
# Level with the point reads best, then straight above or below, and right before left.
_BASE_COSTS = (
    np.repeat(_DISTANCES, _DIRECTIONS)
    + _LEADER_COST * _HAS_LEADER
    + np.where(_Y == 0, 0, np.where(_SIDE == 0, 3, 5))
    + (_SIDE < 0)
)


def place_labels(
    points: Floats, widths: Floats, order: list[int], frontier: list[int], plot: Plot
) -> dict[int, Placement]:
    """Label the points in `order`, each in its best free spot. One with no free spot is left out.

    `points` holds x and y as shares of the plot. `frontier` lists the points that a line joins.
    """
    sizes = np.array([[plot.narrowest, plot.height], [plot.widest, plot.height]], dtype=float)
    centres = points[None] * sizes[:, None]
    origins = np.tile(centres, 2)
    dots = origins + POINT_RADIUS * np.array([-1, -1, 1, 1])
    frontier_lines = np.concatenate([centres[:, frontier[:-1]], centres[:, frontier[1:]]], axis=2)
    labels = leaders = np.empty((2, 0, 4))

    placed = {}
    for point in order:
        origin = origins[:, point, None]
        boxes = origin + _offset_boxes(widths[point])
        reach = _DISTANCES[-1] + np.array([widths[point], 0]) + 2 * LABEL_HEIGHT
        near = (np.abs(centres[0] - centres[0, point]) < reach).all(axis=1)
        neighbours = dots[:, near & (np.arange(len(points)) != point)]
        obstacles = np.concatenate([neighbours, labels], axis=1)
        inside = ((boxes[..., :2] >= 0) & (boxes[..., 2:] <= sizes[:, None])).all(axis=(0, 2))
        free = np.flatnonzero(inside & ~_overlap(boxes, obstacles).any(axis=1))
        if not free.size:
            continue

        boxes, lines = boxes[:, free], origin + _LEADERS[free]
        # A label that sits against another point could be read as that point's.
        brushed = _overlap(boxes + np.array([-6, -3, 6, 3]), neighbours).any(axis=1)
        costs = (
            _BASE_COSTS[free]
            + _NEIGHBOUR_COST * brushed
            + _FRONTIER_COST * _crossings(frontier_lines, boxes).any(axis=0)
            + _CROSSING_COST * _crossings(leaders, boxes).sum(axis=0)
            + _CROSSING_COST * _crossings(lines, labels).sum(axis=1)
            + _GRAZING_COST * _crossings(lines, neighbours).sum(axis=1) * _HAS_LEADER[free]
        )
        best = int(costs.argmin())
        placed[point] = _CANDIDATES[free[best]]
        labels = np.concatenate([labels, boxes[:, best, None]], axis=1)
        if placed[point].leader:
            leaders = np.concatenate([leaders, lines[:, best, None]], axis=1)
    return placed


def _offset_boxes(width: float) -> Floats:
    left = _X + (_SIDE - 1) * width / 2
    return np.column_stack(
        [left - _SIDE_GAP, _Y - LABEL_HEIGHT / 2, left + width + _SIDE_GAP, _Y + LABEL_HEIGHT / 2]
    )


def _overlap(boxes: Floats, others: Floats) -> NDArray[np.bool_]:
    """Boxes by others: whether the two meet at any width."""
    one, other = boxes[:, :, None], others[:, None]
    before = (one[..., 2] <= other[..., 0]).all(axis=0)
    after = (one[..., 0] >= other[..., 2]).all(axis=0)
    level = (one[0, ..., 3] > other[0, ..., 1]) & (one[0, ..., 1] < other[0, ..., 3])
    return np.asarray(level & ~before & ~after)


def _crossings(lines: Floats, boxes: Floats) -> NDArray[np.bool_]:
    """Lines by boxes: whether the line enters the box at either extreme."""
    line, box = lines[:, :, None], boxes[:, None]
    enters, leaves = np.zeros(1), np.ones(1)
    for axis in (0, 1):
        run = line[..., axis + 2] - line[..., axis]
        run = np.where(run == 0, 1e-9, run)
        near, far = ((box[..., edge] - line[..., axis]) / run for edge in (axis, axis + 2))
        enters = np.maximum(enters, np.minimum(near, far))
        leaves = np.minimum(leaves, np.maximum(near, far))
    return np.asarray((enters < leaves).any(axis=0))
