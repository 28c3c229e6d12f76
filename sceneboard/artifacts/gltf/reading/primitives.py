"""Reads one mesh primitive into plain arrays."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from sceneboard.artifacts.gltf.codes import (
    CORNERS,
    LINE_LOOP,
    LINE_STRIP,
    LINES,
    TRIANGLE_FAN,
    TRIANGLE_STRIP,
    TRIANGLES,
)
from sceneboard.artifacts.gltf.limits import MOST_ELEMENTS, MOST_MAGNITUDE
from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.accessors import Accessors, as_floats, bounded, is_bounded
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.transforms import Array

_WIDTHS = {"POSITION": (3,), "NORMAL": (3,), "TEXCOORD": (2,), "COLOR": (3, 4), "TANGENT": (3, 4)}
_PLAIN_DRACO_CLOUD = re.compile(rb"DRACO..\0..[\0-\x7f]", re.DOTALL)
"""The header of a point cloud with no metadata, which its count follows."""
_SKINNING = re.compile(r"(JOINTS|WEIGHTS)_[0-9]")


@dataclass(frozen=True)
class Primitive:
    mode: int
    """POINTS, LINES or TRIANGLES: strips, loops and fans are spelt out."""
    indices: Array
    attributes: dict[str, Array]
    targets: list[dict[str, Array]]
    uv_samples: dict[str, Array] = field(default_factory=dict)
    """For each UV set, points spread evenly over the surface. Only an outline has them."""

    @property
    def arrays(self) -> list[Array]:
        groups = self.attributes, *self.targets, self.uv_samples
        return [self.indices, *(rows for group in groups for rows in group.values())]


def read_primitive(
    source: GltfFile, accessors: Accessors, entry: Json, wanted: Collection[str], place: str
) -> Primitive:
    """Read a mesh's primitive as indexed points, lines or triangles. Strips and fans are unrolled.

    The `wanted` attributes, and the joints and weights, come as floats. Raises InputError, at `place`, if
    their counts differ or an index is out of range.
    """
    # 1. Decode the attributes and morph targets, from Draco or from accessors.
    names = {
        name: index
        for name, index in sorted(entry["attributes"].items())
        if name in wanted or _SKINNING.fullmatch(name)
    }
    attributes, indices = _from_draco(source, entry, names, place)
    attributes |= {name: accessors.floats(index) for name, index in names.items() if name not in attributes}
    targets = [
        {name: accessors.floats(index) for name, index in sorted(target.items()) if name in attributes}
        for target in entry.get("targets", [])
    ]

    # 2. Check them. A wild position is a fault; any other wild value becomes zero.
    count = len(attributes["POSITION"])
    for group in (attributes, *targets):
        for name, rows in group.items():
            if len(rows) != count or rows.shape[1] not in _WIDTHS.get(name.partition("_")[0], (4,)):
                raise source.fault(place, f"{name} has the wrong type, or a different count from POSITION.")
            if name == "POSITION":
                bounded(rows, "a vertex position")
            elif not is_bounded(rows):
                group[name] = np.where(np.abs(rows) <= MOST_MAGNITUDE, rows, 0)

    # 3. Read the indices, or count through the vertices if there are none.
    if indices is None:
        indices = accessors.stored(entry["indices"]) if "indices" in entry else np.arange(count)
    indices = indices.astype(np.uint32).ravel()
    if len(indices) and indices.max() >= count:
        raise source.fault(place, f"index {indices.max():,} is out of range: there are {count:,} vertices.")
    return Primitive(*_as_list(entry.get("mode", TRIANGLES), indices), attributes, targets)


def _from_draco(
    source: GltfFile, entry: Json, names: dict[str, int], place: str
) -> tuple[dict[str, Array], Array | None]:
    draco = entry.get("extensions", {}).get("KHR_draco_mesh_compression")
    if not draco:
        return {}, None
    import DracoPy

    data = bytes(source.span(source.item("bufferViews", draco["bufferView"]), place))
    count = source.item("accessors", names["POSITION"])["count"]
    if count > MOST_ELEMENTS:
        message = f"its count of {count:,} is over the limit of {MOST_ELEMENTS:,}."
        raise source.fault(place, message, "split or simplify the mesh.")
    # Draco makes room for as many points as a cloud's header claims, before it reads any.
    if _PLAIN_DRACO_CLOUD.match(data) and int.from_bytes(data[11:15], "little") > count:
        raise source.fault(place, "the Draco data is damaged: it claims more points than its accessor has.")
    try:
        mesh = DracoPy.decode(data)
    except (DracoPy.FileTypeException, ValueError, MemoryError) as error:
        raise source.fault(place, f"the Draco data is damaged: {error}.") from error
    attributes = {
        name: as_floats(mesh.get_attribute_by_unique_id(key)["data"], source.item("accessors", names[name]))
        for name, key in sorted(draco["attributes"].items())
        if name in names
    }
    return attributes, np.asarray(mesh.faces) if hasattr(mesh, "faces") else None


def _as_list(mode: int, indices: Array) -> tuple[int, Array]:
    if mode in CORNERS:
        return mode, indices[: len(indices) - len(indices) % CORNERS[mode]]
    if mode in (LINE_LOOP, LINE_STRIP):
        segments = np.column_stack([indices, np.roll(indices, -1)])
        return LINES, (segments if mode == LINE_LOOP else segments[:-1]).ravel()
    if mode not in (TRIANGLE_STRIP, TRIANGLE_FAN):
        raise ValueError(f"there is no primitive mode {mode}")
    triangles = np.column_stack([indices[:-2], indices[1:-1], indices[2:]])
    if mode == TRIANGLE_FAN:
        triangles[:, 0] = indices[:1]
    else:
        triangles[1::2] = triangles[1::2, [0, 2, 1]]
    return TRIANGLES, triangles.ravel()
