"""Simplifies a shape by merging the vertices in each cell of a grid."""

from typing import NamedTuple

import numpy as np

from sceneboard.artifacts.gltf.codes import CORNERS, POINTS, TRIANGLES
from sceneboard.artifacts.gltf.reading.primitives import Primitive
from sceneboard.artifacts.transforms import Array
from sceneboard.cache.memo import Memo

_MOST_CELLS = 2**10


class Coarse(NamedTuple):
    positions: Array
    faces: Array
    """One row per point, line or triangle."""
    colours: Array | None

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in self if part is not None)


def cluster(shape: Primitive, box: Array, cell: float, two_sided: bool, memo: Memo) -> Coarse:
    """Simplify a shape by merging the vertices in each cell of a grid over its bounds, `box`.

    `cell` is a cell's side, in the shape's own units. With `two_sided`, a face and its reverse count as one.
    """
    size = box[1] - box[0]
    # Two cells along each side keep a pole or a plank from collapsing to nothing.
    cells = np.where(size > cell / 16, np.ceil(size / cell).clip(2, _MOST_CELLS), 1).astype(np.int32)
    return memo.remember(
        ("cluster", shape.mode, list(shape.attributes), two_sided),
        [box, cells, shape.indices, *shape.attributes.values()],
        lambda: _on_grid(shape, box, cells, two_sided),
    )


def _on_grid(shape: Primitive, box: Array, cells: Array, two_sided: bool) -> Coarse:
    # 1. Number the cell of each vertex.
    positions, size = shape.attributes["POSITION"], box[1] - box[0]
    keys = np.zeros(len(positions), np.int32)
    columns = np.ascontiguousarray(positions.T)
    for column, low, length, count in zip(
        columns, box[0].tolist(), size.tolist(), cells.tolist(), strict=True
    ):
        if count > 1:
            keys *= count
            keys += ((column - low) * ((count - 0.001) / length)).astype(np.int32)
    clusters = np.unique(keys, return_inverse=True)[1]
    members = np.bincount(clusters)

    def means(values: Array) -> Array:
        return np.array([np.bincount(clusters, column) / members for column in values])

    # 2. Merge the vertices of each cell, and keep each face that survives once.
    centres = means(columns)
    if shape.mode == POINTS:
        faces = np.arange(len(members))[:, None]
    else:
        faces = clusters.take(shape.indices).reshape(-1, CORNERS[shape.mode])
        faces = _distinct(faces, len(members), two_sided or shape.mode != TRIANGLES)
        centres = _outermost(columns, clusters, centres, faces).astype(np.float64)
    colours = shape.attributes.get("COLOR_0")
    return Coarse(centres.T, faces, None if colours is None else means(colours.T).T)


def _distinct(faces: Array, vertices: int, either_way: bool) -> Array:
    """Drop the faces that collapsed, and those that now repeat another."""
    first, second, last = faces[:, 0], faces[:, 1], faces[:, -1]
    whole = first != second
    if faces.shape[1] == 3:
        whole &= (second != last) & (last != first)
    faces = faces[whole]
    ordered = np.sort(faces, axis=1)
    keys = (ordered[:, 0] * vertices + ordered[:, 1]) * vertices + ordered[:, -1]
    if not either_way:
        first, second, last = faces.T
        keys = 2 * keys + ((first < second) ^ (second < last) ^ (last < first))
    return np.asarray(faces[np.sort(np.unique(keys, return_index=True)[1])])


def _outermost(columns: Array, clusters: Array, centres: Array, faces: Array) -> Array:
    """Each cluster's vertex that lies farthest from its neighbours. Means alone would shrink the outline."""
    count, corners = centres.shape[1], faces.ravel()
    reach = np.zeros(len(clusters))
    for column, centre in zip(columns, centres, strict=True):
        at_corners = centre[faces]
        away = at_corners - at_corners.mean(1, keepdims=True)
        reach += np.bincount(corners, away.ravel(), count).take(clusters) * column
    farthest = np.full(count, -np.inf)
    np.maximum.at(farthest, clusters, reach)
    winners = np.flatnonzero(reach == farthest.take(clusters))
    chosen = np.zeros(count, np.intp)
    np.maximum.at(chosen, clusters[winners], winners)
    return np.asarray(columns[:, chosen])
