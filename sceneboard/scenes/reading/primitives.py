"""Reads one mesh primitive into plain arrays."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from sceneboard.scenes.packed import Json
from sceneboard.scenes.reading.accessors import Accessors, Array, as_floats
from sceneboard.scenes.reading.source import Source

POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(7)
CORNERS = {POINTS: 1, LINES: 2, TRIANGLES: 3}
_WIDTHS = {"POSITION": (3,), "NORMAL": (3,), "TEXCOORD": (2,), "COLOR": (3, 4)}


@dataclass(frozen=True)
class Primitive:
    mode: int
    """POINTS, LINES or TRIANGLES: strips, loops and fans are spelt out."""
    indices: Array
    attributes: dict[str, Array]
    targets: list[dict[str, Array]]
    uv_samples: dict[str, Array] = field(default_factory=dict)
    """For each UV set, points spread evenly over the surface. Only an outline has them."""


def read_primitive(
    source: Source, accessors: Accessors, entry: Json, wanted: Collection[str], place: str
) -> Primitive:
    """Read the `wanted` attributes, and the joints and weights, as floats."""
    names = {
        name: index
        for name, index in sorted(entry["attributes"].items())
        if name in wanted or name.startswith(("JOINTS_", "WEIGHTS_"))
    }
    attributes, indices = _from_draco(source, entry, names, place)
    attributes |= {name: accessors.floats(index) for name, index in names.items() if name not in attributes}
    targets = [
        {name: accessors.floats(index) for name, index in sorted(target.items()) if name in attributes}
        for target in entry.get("targets", [])
    ]
    count = len(attributes["POSITION"])
    for group in (attributes, *targets):
        for name, rows in group.items():
            if len(rows) != count or rows.shape[1] not in _WIDTHS.get(name.partition("_")[0], (3, 4)):
                raise source.fault(place, f"{name} has the wrong type, or a different count from POSITION.")
            if not np.isfinite(rows).all():
                if name == "POSITION":
                    raise source.fault(place, "a vertex position is NaN or infinite.")
                group[name] = np.nan_to_num(rows, posinf=0, neginf=0)

    if indices is None:
        indices = accessors.stored(entry["indices"]) if "indices" in entry else np.arange(count)
    indices = indices.astype(np.uint32).ravel()
    if len(indices) and indices.max() >= count:
        raise source.fault(place, f"index {indices.max():,} is out of range: there are {count:,} vertices.")
    return Primitive(*_as_list(entry.get("mode", TRIANGLES), indices), attributes, targets)


def _from_draco(
    source: Source, entry: Json, names: dict[str, int], place: str
) -> tuple[dict[str, Array], Array | None]:
    draco = entry.get("extensions", {}).get("KHR_draco_mesh_compression")
    if not draco:
        return {}, None
    import DracoPy

    data = bytes(source.span(source.item("bufferViews", draco["bufferView"]), place))
    try:
        mesh = DracoPy.decode(data)
    except (DracoPy.FileTypeException, ValueError) as error:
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
