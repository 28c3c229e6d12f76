"""Collisions in a plot that stretches between two widths. Arrays are (extreme, item, [x1, y1, x2, y2]).

Labels keep their size and their offset from their point, so every edge moves linearly with the width.
Two boxes that lie the same way round at both extremes are therefore apart at every width between.
"""

import numpy as np
from numpy.typing import NDArray

from sceneboard.standings.figures import Floats


def overlap(boxes: Floats, others: Floats) -> NDArray[np.bool_]:
    """Boxes by others: whether the two meet at any width."""
    one, other = boxes[:, :, None], others[:, None]
    before = (one[..., 2] <= other[..., 0]).all(axis=0)
    after = (one[..., 0] >= other[..., 2]).all(axis=0)
    level = (one[0, ..., 3] > other[0, ..., 1]) & (one[0, ..., 1] < other[0, ..., 3])
    return np.asarray(level & ~before & ~after)


def crossings(lines: Floats, boxes: Floats) -> NDArray[np.bool_]:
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


def tangles(lines: Floats, others: Floats) -> NDArray[np.bool_]:
    """Lines by others, at one width: whether the two cross."""

    def separates(line: Floats, other: Floats) -> NDArray[np.bool_]:
        x, y, across, down = (
            line[..., 0],
            line[..., 1],
            line[..., 2] - line[..., 0],
            line[..., 3] - line[..., 1],
        )
        first, second = (across * (other[..., end + 1] - y) - down * (other[..., end] - x) for end in (0, 2))
        return np.asarray(first * second < 0)

    return separates(lines[:, None], others[None]) & separates(others[None], lines[:, None])
