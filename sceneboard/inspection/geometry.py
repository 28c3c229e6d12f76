"""Measures the source's own geometry, never the packed copy that is drawn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from sceneboard.artifacts.geometry import Assembly, Floats, Part, Shape
from sceneboard.artifacts.transforms import extremes
from sceneboard.inspection.catalogue import Json, ToolError

MOST_PIECES = 2000


def vertices(parts: Iterable[Part]) -> Floats:
    """Every position of these parts, a row each, in the assembly's coordinates."""
    return np.concatenate([part.placed(shape) for part in parts for shape in part.shapes])


def centroid_and_bounds(points: Floats) -> Json:
    """Where some points are, as replies give it."""
    return {"centroid_world": points.mean(axis=0).tolist(), "bbox_world": extremes(points).tolist()}


def describe(parts: Sequence[Part]) -> Json:
    """The number of points in these parts, with their mean and their bounds, for an agent."""
    points = vertices(parts)
    return {"point_count": len(points), **centroid_and_bounds(points)}


def assembly_summary(assembly: Assembly) -> Json:
    """An assembly's counts and measures, and the facts that its reader recorded."""
    summary = {"parts": len({part.name for part in assembly.parts})}
    kinds = Counter(part.kind for part in assembly.parts if part.kind not in ("", "bond", "frame"))
    # A molecule's triangles are a drawing, not data.
    amounts = {} if assembly.unit == "Å" else _amounts(assembly.parts)
    return summary | ({"parts_by_kind": dict(kinds)} if kinds else {}) | amounts | assembly.facts


def _amounts(parts: Sequence[Part]) -> Json:
    totals: Counter[str] = Counter()
    area = volume = 0.0
    is_closed = True
    for part in parts:
        totals["points"] += sum(len(shape.positions) for shape in part.shapes if shape.faces is None)
        faces = [part.placed(shape)[shape.faces] for shape in part.shapes if shape.faces is not None]
        if faces:
            corners = np.concatenate(faces)
            a, b, c = (corners - corners[0, 0]).transpose(1, 0, 2)
            normals = np.cross(b - a, c - a)
            sizes = np.linalg.norm(normals, axis=1)
            totals["triangles"] += len(corners)
            area += sizes.sum() / 2
            volume += abs((a * normals).sum()) / 6
            is_closed = is_closed and _is_closed(corners)
    if not totals["triangles"]:
        return {"points": totals["points"]}
    return {**(+totals), "area": area, "volume": volume if is_closed else None}


def _welded(points: Floats) -> np.ndarray:
    """A number for each point, the same for points that coincide."""
    low, high = extremes(points)
    tolerance = 1e-7 * ((high - low).max() or 1)
    cells = np.ascontiguousarray(np.rint(points / tolerance).astype(np.int64))
    return np.unique(cells.view("V24").ravel(), return_inverse=True)[1]


def _is_closed(corners: Floats) -> bool:
    """Whether each edge is crossed as often one way as the other."""
    starts = _welded(corners.reshape(-1, 3)).reshape(-1, 3)
    ends = np.roll(starts, 1, axis=1)
    return np.array_equal(
        np.sort(starts * starts.size + ends, axis=None), np.sort(ends * starts.size + starts, axis=None)
    )


def refine_hit(
    parts: Sequence[Part], origin: Floats, direction: Floats, rough: Floats
) -> tuple[Floats, Floats]:
    """Where a ray meets the source, close to where it met the drawing; and the vertex nearest to that."""
    hits = [
        origin + direction * distance
        for part in parts
        for shape in part.shapes
        if shape.faces is not None
        for distance in _ray_distances(part.placed(shape)[shape.faces] - origin, direction)
    ]
    points = vertices(parts)
    # A ray that grazes the drawing may miss the source, and a cloud has no surface to meet.
    hit = nearest(np.array(hits) if hits else points, rough)
    return hit, nearest(points, hit)


def nearest(points: Floats, target: Floats) -> Floats:
    """The one of `points` that is closest to `target`."""
    return np.asarray(points[np.linalg.norm(points - target, axis=1).argmin()])


def _ray_distances(corners: Floats, direction: Floats) -> Floats:
    """For triangles given relative to the ray's origin."""
    a, b, c = corners.transpose(1, 0, 2)
    sides = np.array([np.cross(p, q) @ direction for p, q in ((a, b), (b, c), (c, a))])
    met = ((sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)) & (sides.sum(axis=0) != 0)
    distances = (np.cross(a[met], b[met]) * c[met]).sum(axis=1) / sides.sum(axis=0)[met]
    return np.asarray(distances[distances > 0])


def connected_pieces(part: Part) -> list[Part]:
    """A part's separate bodies, largest first. Faces are joined where they share a position."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    surfaces = [(shape, shape.faces) for shape in part.shapes if shape.faces is not None]
    if not surfaces:
        return [part]
    # 1. Link the corners of each face, and find the groups that hang together.
    corners = _welded(np.concatenate([shape.positions[faces.ravel()] for shape, faces in surfaces])).reshape(
        -1, 3
    )
    size = int(corners.max()) + 1
    links = coo_array(
        (np.ones(corners[:, 1:].size), (corners[:, :2].ravel(), corners[:, 1:].ravel())), shape=(size, size)
    )
    body_of_face = connected_components(links, directed=False)[1][corners[:, 0]]
    by_shape = np.split(body_of_face, np.cumsum([len(faces) for _, faces in surfaces])[:-1])
    sizes = np.bincount(body_of_face)
    if len(sizes) > MOST_PIECES:
        raise ToolError(f"'{part.name}' falls into {len(sizes):,} pieces, and the limit is {MOST_PIECES:,}.")

    # 2. Make a part of each group, from its faces in every shape.
    pieces: list[Part] = []
    for body in np.argsort(-sizes, kind="stable"):
        shapes = [
            _only(shape, faces[bodies == body])
            for (shape, faces), bodies in zip(surfaces, by_shape, strict=True)
            if body in bodies
        ]
        pieces.append(replace(part, name=f"{part.name}/piece {len(pieces) + 1}", shapes=tuple(shapes)))
    return pieces if len(pieces) > 1 else [part]


def _only(shape: Shape, faces: np.ndarray) -> Shape:
    used, renumbered = np.unique(faces, return_inverse=True)
    normals, colours, uvs = (
        None if rows is None else rows[used] for rows in (shape.normals, shape.colours, shape.uvs)
    )
    return Shape(shape.positions[used], renumbered.reshape(-1, 3), shape.surface, normals, colours, uvs)
