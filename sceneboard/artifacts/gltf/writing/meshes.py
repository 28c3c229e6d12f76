"""Quantises, welds, reorders and compresses one primitive. No triangle is dropped."""

from collections.abc import Mapping
from dataclasses import dataclass

import meshopt  # type: ignore[import-untyped]
import numpy as np

from sceneboard.artifacts.gltf.clouds import box_without_strays
from sceneboard.artifacts.gltf.codes import CORNERS, POINTS, TRIANGLES
from sceneboard.artifacts.gltf.reading.primitives import Primitive
from sceneboard.artifacts.gltf.writing import streams
from sceneboard.artifacts.gltf.writing.streams import StoredColumn, Stream
from sceneboard.artifacts.transforms import Array, extremes

POSITION_BITS = 14
FINE_POSITION_BITS = 18
UV_BITS = 12
COLOUR_BITS = 10
MORPH_BITS = 10
_STRAYS_POSITION_BITS = 22
_FEW_VERTICES = 100
_STEPS_PER_SHORT_EDGE = 2
_SAMPLED_EDGES = 256


@dataclass(frozen=True)
class EncodedPrimitive:
    indices: Stream | None
    attributes: dict[str, Stream]
    targets: list[dict[str, Stream]]

    @property
    def nbytes(self) -> int:
        columns = [stream for group in (self.attributes, *self.targets) for stream in group.values()]
        return sum(len(stream.data) for stream in (self.indices, *columns) if stream)


def encode_primitive(primitive: Primitive, uv_scales: Mapping[str, float]) -> EncodedPrimitive:
    """Quantise a primitive, merge its equal vertices, and order and compress them.

    `uv_scales` says how much texture transforms magnify each UV set.
    """
    exponent = _position_exponent(primitive)
    attributes = _quantise(primitive.attributes, exponent, uv_scales)
    # A target may not be empty.
    targets = [
        {
            name: streams.stepped(rows, exponent if name == "POSITION" else -MORPH_BITS)
            for name, rows in (target or {"POSITION": primitive.attributes["POSITION"] * 0}).items()
        }
        for target in primitive.targets
    ]

    if primitive.mode == POINTS:
        positions = primitive.attributes["POSITION"].take(primitive.indices, axis=0)
        order, indices = primitive.indices[meshopt.reorder_points(positions)], None
    else:
        first_equal = weld([column.rows for group in (attributes, *targets) for column in group.values()])
        triangles = primitive.mode == TRIANGLES
        renumbered, order = reorder(first_equal.take(primitive.indices), triangles)
        indices = streams.compress_indices(renumbered, triangles)

    def compressed(group: dict[str, StoredColumn]) -> dict[str, Stream]:
        ordered = {name: column.taking(order) for name, column in group.items()}
        return {
            name: streams.compress(column.with_bounds() if name == "POSITION" else column)
            for name, column in ordered.items()
        }

    return EncodedPrimitive(indices, compressed(attributes), [compressed(target) for target in targets])


def reorder(indices: Array, triangles: bool) -> tuple[Array, Array]:
    """Indices in the order that compresses best, and the old number of each vertex that they use."""
    renumbered, new_numbers, count = meshopt.reorder_mesh(
        indices.astype(np.uint32, copy=False), triangles, True
    )
    used = np.flatnonzero(new_numbers < count)
    order = np.empty(count, np.intp)
    order[new_numbers[used]] = used
    return renumbered, order


def weld(columns: list[Array]) -> Array:
    """For each vertex, the first one that equals it in every column."""
    # 1. Hash each vertex, and sort the hashes so that equal ones are side by side.
    words = [column.view(np.uint32) for column in columns]
    hashes = np.zeros(len(words[0]), np.uint64)
    for column in words:
        for word in column.T:
            hashes += word
            hashes *= np.uint64(0x9E3779B97F4A7C15)
    order = hashes.argsort()
    ordered = hashes.take(order)
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    first = np.arange(len(order), dtype=np.uint32)
    if len(starts) == len(order):
        return first

    # 2. Point each vertex at the first with its hash.
    first[order] = np.repeat(np.minimum.reduceat(order, starts), np.diff(starts, append=len(order)))
    # 3. Unequal vertices may share a hash, and those stay apart.
    copies = np.flatnonzero(first != np.arange(len(first)))
    for column in words:
        unequal = column.take(copies, axis=0) != column.take(first[copies], axis=0)
        if unequal.any():
            first[copies[unequal.any(1)]] = copies[unequal.any(1)]
    return first


def _position_exponent(primitive: Primitive) -> int:
    """A step fine enough for the mesh's own size and for its short edges.

    It depends on nothing else in the scene, so that equal meshes give equal bytes in every scene.
    """
    positions = primitive.attributes["POSITION"]
    low, high = extremes(positions)
    size = float((high - low).max())
    step, finest = size / 2**POSITION_BITS, size / 2**FINE_POSITION_BITS
    # Floors and walls are large and have few vertices, and decals lie just above them.
    if len(positions) <= _FEW_VERTICES:
        return streams.exponent_for(finest)
    if primitive.mode == POINTS:
        # A few strays must not coarsen all the rest.
        subject = float(np.ptp(box_without_strays(positions), axis=0).max())
        step = max(subject / 2**POSITION_BITS, size / 2**_STRAYS_POSITION_BITS)
    else:
        faces = primitive.indices.reshape(-1, CORNERS[primitive.mode])
        faces = faces[:: len(faces) // _SAMPLED_EDGES + 1]
        edges = np.abs(positions[faces[:, 0]] - positions[faces[:, 1]]).max(1)
        if len(edges := np.sort(edges[edges > 0])):
            step = max(min(step, float(edges[len(edges) // 4]) / _STEPS_PER_SHORT_EDGE), finest)
    return streams.exponent_for(step)


def _quantise(
    attributes: dict[str, Array], exponent: int, uv_scales: Mapping[str, float]
) -> dict[str, StoredColumn]:
    columns = {}
    for name, rows in attributes.items():
        match name.partition("_")[0]:
            case "POSITION":
                columns[name] = streams.stepped(rows, exponent)
            case "NORMAL" | "TANGENT":
                columns[name] = streams.directions(rows)
            case "TEXCOORD":
                columns[name] = streams.stepped(rows, streams.exponent_for(2**-UV_BITS / uv_scales[name]))
            case "COLOR":
                columns[name] = streams.stepped(rows.clip(0, 1), -COLOUR_BITS)
            case "JOINTS":
                columns[name] = streams.plain(rows.astype(np.uint16))
            case _:
                columns[name] = streams.plain(rows)
    if "WEIGHTS_0" in attributes and "WEIGHTS_1" not in attributes:
        weights = _byte_weights(attributes["WEIGHTS_0"])
        columns["WEIGHTS_0"] = streams.plain(weights, normalized=True)
        columns["JOINTS_0"] = streams.plain(columns["JOINTS_0"].rows * (weights > 0))
    return columns


def _byte_weights(weights: Array) -> Array:
    """Rounded so that each vertex's weights still add up to exactly one."""
    weights = weights.clip(0)
    rounded = np.rint(255 * weights / np.maximum(weights.sum(1, keepdims=True), 1e-20))
    rounded[np.arange(len(rounded)), rounded.argmax(1)] += 255 - rounded.sum(1)
    return np.asarray(rounded, np.uint8)
