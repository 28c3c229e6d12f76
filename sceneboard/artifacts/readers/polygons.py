"""Turns the polygons of OBJ, PLY, OFF and USD files into triangles."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sceneboard.artifacts.geometry import Floats, Shape, check_count
from sceneboard.artifacts.readers.text_numbers import Indices, run_members, run_starts

MOST_CORNERS = 20_000
"""Of one polygon. Cutting a concave one may take time that grows with the square of this."""


class Triangles(NamedTuple):
    corners: Indices
    """Three for each triangle: places in the polygons' list of corners."""
    polygons: Indices
    """The polygon that each came from."""


def triangulate(positions: Floats, sizes: Indices, vertices: Indices) -> Triangles:
    """Cover each polygon exactly, concave ones too, with triangles that face the same way.

    `vertices` lists every polygon's corners end to end, and `sizes` says how many each has.
    Raises ValueError if one is not among `positions`.
    """
    if len(vertices) and not 0 <= vertices.min() <= vertices.max() < len(positions):
        raise ValueError("a face refers to a vertex that is not there")
    if (sizes == 3).all():
        return Triangles(np.arange(len(vertices)).reshape(-1, 3), np.arange(len(sizes)))
    check_count(int(sizes.max()), MOST_CORNERS, "corners in one face")

    # 1. Make a fan of each: every corner from the third on closes one triangle.
    starts, counts = run_starts(sizes), np.maximum(sizes - 2, 0)
    polygons, last = np.repeat(np.arange(len(sizes)), counts), run_members(starts + 2, counts)
    corners = np.column_stack([starts[polygons], last - 1, last])

    # 2. A fan is right unless one of its triangles faces against the whole polygon.
    a, b, c = positions[vertices[corners.T]]
    with np.errstate(invalid="ignore", over="ignore"):
        facing = np.cross(b - a, c - a)
        normals = np.column_stack([np.bincount(polygons, axis, len(sizes)) for axis in facing.T])
        is_folded = np.einsum("ij,ij->i", facing, normals[polygons]) < 0
    folded = np.unique(polygons[is_folded])

    # 3. A folded quad needs its other diagonal. Larger polygons have their ears clipped.
    first = run_starts(counts)
    quads = folded[sizes[folded] == 4]
    corners[first[quads]] = starts[quads, None] + [1, 2, 3]
    corners[first[quads] + 1] = starts[quads, None] + [1, 3, 0]
    kept = np.ones(len(corners), bool)
    for polygon in folded[sizes[folded] > 4].tolist():
        start, at = starts[polygon], first[polygon]
        outline = positions[vertices[start : start + sizes[polygon]]]
        ears = clip_ears(outline, [len(outline)], normals[polygon])[: counts[polygon]]
        corners[at : at + len(ears)] = start + ears
        kept[at + len(ears) : at + counts[polygon]] = False
    return Triangles(corners[kept], polygons[kept])


def clip_ears(points: Floats, ring_sizes: list[int], normal: Floats) -> Indices:
    """Triangles that face along `normal`. The points are an outline's, and then those of each hole in it."""
    from mapbox_earcut import triangulate_float64

    axis = int(np.abs(normal).argmax())
    flat = np.ascontiguousarray(points[:, [(axis + 1) % 3, (axis + 2) % 3]])
    if not np.isfinite(flat).all():
        raise ValueError("a coordinate is not a finite number")
    ears = triangulate_float64(flat, np.cumsum(ring_sizes, dtype=np.uint32)).astype(np.intp).reshape(-1, 3)
    # The library's triangles run anticlockwise in the plane that it is given.
    return ears if normal[axis] > 0 else ears[:, ::-1]


def with_faces(shape: Shape, faces: NDArray[Any]) -> Shape:
    """The shape with these faces, and only the vertices that they use."""
    low, span = int(faces.min()), int(np.ptp(faces)) + 1
    # Marking is faster than sorting, unless a few faces are scattered over many vertices.
    if span > 8 * faces.size:
        used, numbers = np.unique(faces, return_inverse=True)
    else:
        is_used = np.zeros(span, bool)
        is_used[faces - low] = True
        used, numbers = low + np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[faces - low]
    return replace(at_vertices(shape, used), faces=numbers.reshape(-1, 3))


def at_vertices(shape: Shape, chosen: NDArray[Any]) -> Shape:
    """The chosen vertices with their normals, colours and UVs, and no faces."""
    normals, colours, uvs = (
        None if values is None else values[chosen] for values in (shape.normals, shape.colours, shape.uvs)
    )
    return Shape(shape.positions[chosen], None, shape.surface, normals, colours, uvs)


def grouped(keys: Indices) -> list[Indices]:
    """The places of each distinct key, in the keys' rising order."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
