"""Gathers whatever a reader gives into one mesh or cloud."""

from typing import Any, NamedTuple

import numpy as np

from sceneboard.artifacts.geometry import Assembly, Part, Shape, check_count
from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.geometry.triangle import Vector, has_area, minus
from sceneboard.scoring.kernels import inlined, kernel
from sceneboard.wording import counted

MOST_ITEMS = 100_000_000
"""Triangles or points, with every instance counted."""
NO_SURFACE = "has no surface: none of its triangles has any area"
_FARTHEST = 1e30


class Gathered(NamedTuple):
    """Its arrays are its own, and may be changed in place."""

    points: Array
    faces: Array | None
    normals: Array | None
    """Of a cloud's points, if its file has them."""
    left_out: str = ""
    """The points or Gaussians that were not finite, as '3 points'. The viewer leaves them out too."""


def gathered(opened: Any) -> Gathered:
    """All of an Assembly's triangles or, if it has none, its points; or the centres of Splats.

    `opened` may be changed. Raises a ValueError that completes the sentence 'The output ...'.
    """
    if not isinstance(opened, Assembly):
        left_out = counted(opened.left_out, "Gaussian") if opened.left_out else ""
        return _checked(Gathered(np.array(opened.centres, float, order="C"), None, None, left_out))
    placed = [(part, shape) for part in opened.parts for shape in part.shapes if len(shape.positions)]
    placed = [(part, shape) for part, shape in placed if shape.faces is not None] or placed
    if not placed:
        raise ValueError("is empty")
    sizes = [len(shape.positions) for _, shape in placed]
    try:
        check_count(max(sum(sizes), sum(_face_count(shape) for _, shape in placed)), MOST_ITEMS, "elements")
    except ValueError as error:
        raise ValueError(f"is too large: {error}") from error

    starts, positions = np.cumsum([0, *sizes]), [shape.positions for _, shape in placed]
    # A lone shape's array is taken over, which spares a large cloud a copy.
    points = np.require(positions[0] if len(placed) == 1 else np.concatenate(positions), float, ["C", "W"])
    for (part, _), start, end in zip(placed, starts, starts[1:], strict=False):
        move(points[start:end], np.array(part.transform, float, order="C"))
    faces = [
        shape.faces.astype(np.int64) + start
        for (_, shape), start in zip(placed, starts, strict=False)
        if shape.faces is not None
    ]
    if faces:
        return _checked(Gathered(points, np.concatenate(faces), None))
    missing = opened.facts.get("missing_points")
    return _checked(Gathered(points, None, _normals(placed), counted(missing, "point") if missing else ""))


@kernel
def move(points: Array, matrix: Array) -> None:
    """Transform in place, so that a large cloud needs no copy."""
    for point in range(len(points)):
        x, y, z = points[point, 0], points[point, 1], points[point, 2]
        for axis in range(3):
            points[point, axis] = (
                matrix[axis, 0] * x + matrix[axis, 1] * y + matrix[axis, 2] * z + matrix[axis, 3]
            )


def bounds(shape: Gathered) -> Array:
    """The lowest and highest corner. Only triangles with an area count. Raises ValueError if none has."""
    box = np.array([[np.inf] * 3, [-np.inf] * 3])
    if shape.faces is None:
        _grow_by_points(box, shape.points)
    else:
        _grow_by_triangles(box, shape.points, shape.faces)
    if np.isinf(box).any():
        raise ValueError(NO_SURFACE)
    return box


@inlined
def _point(points: Array, row: int) -> Vector:
    return points[row, 0], points[row, 1], points[row, 2]


@inlined
def _grow(box: Array, point: Vector) -> None:
    for axis in range(3):
        if point[axis] < box[0, axis]:
            box[0, axis] = point[axis]
        if point[axis] > box[1, axis]:
            box[1, axis] = point[axis]


@kernel
def _grow_by_points(box: Array, points: Array) -> None:
    for row in range(len(points)):
        _grow(box, _point(points, row))


@kernel
def _grow_by_triangles(box: Array, points: Array, faces: Array) -> None:
    for face in range(len(faces)):
        a, b, c = (
            _point(points, faces[face, 0]),
            _point(points, faces[face, 1]),
            _point(points, faces[face, 2]),
        )
        if has_area(minus(b, a), minus(c, a)):
            _grow(box, a)
            _grow(box, b)
            _grow(box, c)


def _face_count(shape: Shape) -> int:
    return 0 if shape.faces is None else len(shape.faces)


def _normals(placed: list[tuple[Part, Shape]]) -> Array | None:
    if any(shape.normals is None for _, shape in placed):
        return None
    # Single precision is ample for a cosine, and halves the memory.
    turned = [
        np.asarray(shape.normals, np.float32) @ np.linalg.pinv(part.transform[:3, :3]).astype(np.float32)
        for part, shape in placed
    ]
    normals = turned[0] if len(turned) == 1 else np.concatenate(turned)
    normals /= np.maximum(np.sqrt(np.einsum("ij,ij->i", normals, normals)), 1e-30)[:, None]
    return normals


def _checked(shape: Gathered) -> Gathered:
    if not len(shape.points) or (shape.faces is not None and not len(shape.faces)):
        raise ValueError("is empty")
    farthest = np.maximum(shape.points.max(), -shape.points.min())
    if not np.isfinite(farthest):
        raise ValueError("has a coordinate that is not a finite number")
    if farthest > _FARTHEST:
        raise ValueError(f"has a coordinate beyond {_FARTHEST:g}")
    return shape
