"""The volume that two closed meshes share. It is exact along each of many parallel rays."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sceneboard.artifacts.transforms import Array
from sceneboard.scoring.geometry.body import Body
from sceneboard.scoring.geometry.gathering import bounds
from sceneboard.scoring.kernels import inlined, kernel

RAYS_A_SIDE = 256
_WELD = 1e-8
"""Corners within this share of the mesh's size are one vertex."""
_MOST_CROSSINGS = 200 * RAYS_A_SIDE**2


class Solid(NamedTuple):
    corners: Array
    box: Array
    is_oriented: bool
    """Whether neighbouring triangles agree on which side is out. Only then can shells overlap."""


class Spans(NamedTuple):
    """Where the rays are inside a solid. A place is twice its ray's number, plus a depth from 0 to 1."""

    starts: Array
    ends: Array


def solid_of(body: Body) -> Solid | None:
    """None unless the body is a closed mesh: one with an even number of triangles at every edge."""
    if not body.is_mesh:
        return None
    box = bounds(body.source).ravel()
    per_length = 1 / (_WELD * (box[3:] - box[:3]).max())
    odd_edges, turning = _edge_sums(body.corners, box, per_length)
    # CAD programs seal a T-junction with a triangle that has no area.
    if odd_edges and (faces := body.source.faces) is not None and len(faces) > len(body.corners):
        odd_edges, turning = _edge_sums(body.source.points.take(faces, axis=0), box, per_length)
    return None if odd_edges else Solid(body.corners, box, not turning)


def spans_of(solid: Solid, box: Array) -> Spans:
    """For rays along z through `box`. Spans outside its depth are cut off."""
    places, signs = np.empty(_MOST_CROSSINGS), np.empty(_MOST_CROSSINGS, np.int8)
    count = _crossings(solid.corners, box, _ray_offsets(), places, signs)
    if count < 0:
        raise ValueError("has too many layers")
    order = np.argsort(places[:count])
    places, signs = places[order], signs[order]
    is_inside = np.empty(count, bool)
    _mark_inside(places, signs, solid.is_oriented, is_inside)
    starts = np.flatnonzero(is_inside)
    return Spans(places[starts], places[starts + 1])


def intersection_over_union(truth: Solid, truth_spans: Spans, output: Solid) -> float:
    """`truth_spans` are those in the truth's own box. Raises ValueError if the output encloses nothing."""
    # 1. Inside the truth's box, both are crossed by the same rays.
    spans = spans_of(output, truth.box)
    lengths = np.cumsum(truth_spans.ends - truth_spans.starts)
    places = np.column_stack(truth_spans).ravel()
    so_far = np.column_stack([np.concatenate([[0], lengths[:-1]]), lengths]).ravel()
    in_both = (np.interp(spans.ends, places, so_far) - np.interp(spans.starts, places, so_far)).sum()
    in_output = (spans.ends - spans.starts).sum()

    # 2. The rest of the output gets rays of its own, so that a far piece does not thin out the first ones.
    if (output.box[:3] < truth.box[:3]).any() or (output.box[3:] > truth.box[3:]).any():
        in_output += _length_outside(output, truth.box) * _volume(output.box) / _volume(truth.box)
    # A speck may slip between the rays. Its own tell it from a sheet.
    if not (in_output > 0 or _length_outside(output, np.full(6, np.inf)) > 0):
        raise ValueError("encloses no volume")
    return float(np.clip(in_both / (lengths[-1] + in_output - in_both), 0, 1))


def _length_outside(solid: Solid, other_box: Array) -> float:
    if not _volume(solid.box) > 0:
        return 0
    starts, ends = spans_of(solid, solid.box)
    rays = (starts // 2).astype(int)
    low, high = (other_box.reshape(2, 3) - solid.box[:3]) / (solid.box[3:] - solid.box[:3])
    across = (np.column_stack(np.divmod(rays, RAYS_A_SIDE)) + _ray_offsets()[rays]) / RAYS_A_SIDE
    meets_box = ((across >= low[:2]) & (across <= high[:2])).all(axis=1)
    within = np.minimum(ends - 2 * rays, high[2]) - np.maximum(starts - 2 * rays, low[2])
    return float((ends - starts - np.maximum(within, 0) * meets_box).sum())


def _volume(box: Array) -> float:
    return float(np.prod(box[3:] - box[:3]))


@cache
def _ray_offsets() -> Array:
    """Each ray has a random place in its cell. A regular grid would miss or double a thin wall."""
    return np.random.default_rng(0).random((RAYS_A_SIDE**2, 2))


@inlined
def _mixed(bits: np.uint64) -> np.uint64:
    """The finishing step of the SplitMix64 generator, as a hash."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def _vertex_hash(corners: Array, face: int, corner: int, box: Array, per_length: float) -> np.uint64:
    bits = np.uint64(1)
    for axis in range(3):
        # The odd offset keeps round coordinates away from the cells' borders.
        bits = _mixed(bits + np.uint64((corners[face, corner, axis] - box[axis]) * per_length + 1.318))
    return bits


@kernel
def _edge_sums(corners: Array, box: Array, per_length: float) -> tuple[np.uint64, np.uint64]:
    """Hashes of the edges. The first is 0 if they pair up, and the second if each pair runs both ways."""
    paired = turning = np.uint64(0)
    for face in range(len(corners)):
        last = _vertex_hash(corners, face, np.int64(2), box, per_length)  # type: ignore[arg-type]
        for corner in range(3):
            this = _vertex_hash(corners, face, corner, box, per_length)
            if this != last:
                edge = _mixed(this + last)
                paired ^= edge
                turning = turning + edge if this > last else turning - edge
            last = this
    return paired, turning


@kernel
def _crossings(corners: Array, box: Array, offsets: Array, places: Array, signs: Array) -> int:
    """Record where each ray meets each triangle, and which way. Returns the count, or -1 if out of room."""
    count, side = 0, float(RAYS_A_SIDE)
    per_x, per_y, per_z = side / (box[3] - box[0]), side / (box[4] - box[1]), 1 / (box[5] - box[2])
    for face in range(len(corners)):
        a, b, c = corners[face, 0], corners[face, 1], corners[face, 2]
        ax, bx, cx = (a[0] - box[0]) * per_x, (b[0] - box[0]) * per_x, (c[0] - box[0]) * per_x
        ay, by, cy = (a[1] - box[1]) * per_y, (b[1] - box[1]) * per_y, (c[1] - box[1]) * per_y
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        top, bottom = min(max(min(ax, bx, cx), 0.0), side), max(min(max(ax, bx, cx) + 1, side), 0.0)
        left, right = min(max(min(ay, by, cy), 0.0), side), max(min(max(ay, by, cy) + 1, side), 0.0)
        for row in range(int(top), int(bottom)):
            for column in range(int(left), int(right)):
                ray = row * RAYS_A_SIDE + column
                x, y = row + offsets[ray, 0] - ax, column + offsets[ray, 1] - ay
                s, t = (x * (cy - ay) - y * (cx - ax)) / area, (y * (bx - ax) - x * (by - ay)) / area
                if s >= 0 and t >= 0 and s + t <= 1:
                    if count == len(places):
                        return -1
                    depth = (a[2] + s * (b[2] - a[2]) + t * (c[2] - a[2]) - box[2]) * per_z
                    places[count], signs[count] = 2 * ray + min(max(depth, 0.0), 1.0), 1 if area > 0 else -1
                    count += 1
    return count


@kernel
def _mark_inside(places: Array, signs: Array, is_oriented: bool, is_inside: Array) -> None:
    """Whether each ray is in the solid from one crossing to its next. An inside-out solid is a solid too."""
    winding = 0
    for at in range(len(places)):
        winding += signs[at]
        if at + 1 == len(places) or int(places[at + 1]) >> 1 != int(places[at]) >> 1:
            winding = 0
        is_inside[at] = winding != 0 if is_oriented else winding % 2 != 0
