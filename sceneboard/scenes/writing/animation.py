"""Copies skins and animations over to the renumbered nodes."""

from collections.abc import Mapping

import numpy as np

from sceneboard.scenes.packed import Json
from sceneboard.scenes.reading.accessors import Accessors
from sceneboard.scenes.reading.source import Source
from sceneboard.scenes.transforms import unit
from sceneboard.scenes.writing import streams
from sceneboard.scenes.writing.document import Document
from sceneboard.scenes.writing.privacy import public_name

_VALUE_BITS = 16


def write_skin(skin: Json, accessors: Accessors, numbers: Mapping[int, int], document: Document) -> int:
    entry = public_name(skin) | {"joints": [numbers[joint] for joint in skin["joints"]]}
    if skin.get("skeleton") in numbers:
        entry["skeleton"] = numbers[skin["skeleton"]]
    if "inverseBindMatrices" in skin:
        matrices = streams.plain(accessors.floats(skin["inverseBindMatrices"]))
        entry["inverseBindMatrices"] = document.pooled(matrices, "bind")
    return document.append("skins", entry)


def write_animations(
    source: Source, accessors: Accessors, numbers: Mapping[int, int], document: Document
) -> None:
    times: dict[int, int] = {}
    for number, animation in enumerate(source.json.get("animations", [])):
        channels: list[Json] = []
        samplers: list[Json] = []
        with source.reading(f"animations[{number}]"):
            for channel in animation["channels"]:
                node, path = numbers.get(channel["target"].get("node")), channel["target"]["path"]
                if node is None or (path == "weights" and "mesh" not in document.json["nodes"][node]):
                    continue
                sampler = animation["samplers"][channel["sampler"]]
                if (given := sampler["input"]) not in times:
                    times[given] = document.pooled(
                        streams.plain(accessors.floats(given)).with_bounds(), "time"
                    )
                entry = {"input": times[given], "output": _values(sampler, path, accessors, document)}
                if sampler.get("interpolation", "LINEAR") != "LINEAR":
                    entry["interpolation"] = sampler["interpolation"]
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                samplers.append(entry)
        if channels:
            document.append(
                "animations", public_name(animation) | {"channels": channels, "samplers": samplers}
            )


def _values(sampler: Json, path: str, accessors: Accessors, document: Document) -> int:
    values = accessors.floats(sampler["output"])
    # A spline's tangents are not unit quaternions, and its keys must keep their signs.
    if path == "rotation" and sampler.get("interpolation") != "CUBICSPLINE":
        column = streams.rotations(unit(values), _VALUE_BITS)
    else:
        column = streams.stepped(values, streams.exponent_for(float(np.abs(values).max()) / 2**20))
    return document.pooled(column, f"keys {path}")
