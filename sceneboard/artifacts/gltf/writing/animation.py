"""Copies skins and animations over to the renumbered nodes."""

from collections.abc import Mapping

import numpy as np

from sceneboard.artifacts.gltf.packed import Json
from sceneboard.artifacts.gltf.reading.accessors import Accessors
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.gltf.reading.properties import checked, public_name
from sceneboard.artifacts.gltf.writing import streams
from sceneboard.artifacts.gltf.writing.document import Document
from sceneboard.artifacts.transforms import unit_vectors

_VALUE_BITS = 16
_PATH_TYPES = {"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3", "weights": "SCALAR"}
_INTERPOLATIONS = ("LINEAR", "STEP", "CUBICSPLINE")


def write_skin(skin: Json, accessors: Accessors, numbers: Mapping[int, int], document: Document) -> int:
    """Copy a skin into `document`, and return its index. `numbers` gives each old node's new index."""
    entry = public_name(skin) | {"joints": [numbers[joint] for joint in skin["joints"]]}
    if skin.get("skeleton") in numbers:
        entry["skeleton"] = numbers[skin["skeleton"]]
    if "inverseBindMatrices" in skin:
        matrices = accessors.checked(skin["inverseBindMatrices"], "MAT4")
        if len(matrices) < len(entry["joints"]):
            raise ValueError("a skin has more joints than inverse bind matrices")
        entry["inverseBindMatrices"] = document.pooled(streams.plain(matrices), "bind")
    return document.append("skins", entry)


def write_animations(
    source: GltfFile, accessors: Accessors, numbers: Mapping[int, int], document: Document
) -> None:
    """Copy the animations into `document`, less the channels of nodes that were left out.

    `numbers` gives each old node's new index.
    """
    times: dict[int, int] = {}
    for number, animation in enumerate(source.json.get("animations", [])):
        channels: list[Json] = []
        samplers: list[Json] = []
        with source.reading(f"animations[{number}]"):
            for channel in animation["channels"]:
                node, path = numbers.get(channel["target"].get("node")), channel["target"]["path"]
                if node is None or path not in _PATH_TYPES:
                    continue
                per_key = document.morph_targets(document.json["nodes"][node]) if path == "weights" else 1
                if not per_key:
                    continue
                sampler = animation["samplers"][channel["sampler"]]
                if (given := sampler["input"]) not in times:
                    column = streams.plain(accessors.checked(given, "SCALAR")).with_bounds()
                    times[given] = document.pooled(column, "time")
                count = per_key * source.item("accessors", given)["count"]
                entry = {"input": times[given]} | _output(sampler, path, count, accessors, document)
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                samplers.append(entry)
        if channels:
            document.append(
                "animations", public_name(animation) | {"channels": channels, "samplers": samplers}
            )


def _output(sampler: Json, path: str, count: int, accessors: Accessors, document: Document) -> Json:
    interpolation = checked(sampler.get("interpolation", "LINEAR"), _INTERPOLATIONS, "interpolation")
    values = accessors.checked(sampler["output"], _PATH_TYPES[path])
    is_spline = interpolation == "CUBICSPLINE"
    if len(values) != count * (3 if is_spline else 1):
        raise ValueError("a sampler's number of values does not fit its number of times")
    # A spline's tangents are not unit quaternions, and its keys must keep their signs.
    if path == "rotation" and not is_spline:
        column = streams.rotations(unit_vectors(values), _VALUE_BITS)
    else:
        column = streams.stepped(values, streams.exponent_for(float(np.abs(values).max()) / 2**20))
    output = {"output": document.pooled(column, f"keys {path}")}
    return output | ({} if interpolation == "LINEAR" else {"interpolation": interpolation})
