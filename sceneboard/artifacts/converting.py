"""The slow steps between a reader and the packer. The kinds import them only on a cache miss."""

from dataclasses import replace
from pathlib import Path

import orjson

from sceneboard.artifacts.assembly_glb import assembly_frame, assembly_glb
from sceneboard.artifacts.geometry import Assembly, Volume
from sceneboard.artifacts.gltf.names import name_to_publish
from sceneboard.artifacts.point_colours import with_visible_points
from sceneboard.artifacts.reading import read_asset
from sceneboard.artifacts.source import Source
from sceneboard.artifacts.voxels import labels_of
from sceneboard.cache import Cache, Entry
from sceneboard.model.stated_frame import StatedFrame
from sceneboard.problems import InputError, Problem
from sceneboard.wording import counted


def read_mask(path: Path, scan: Source) -> Volume:
    """Read the label mask at `path`, and count its files among those that `scan` used."""
    mask = read_asset(scan.for_part(path))
    try:
        if not isinstance(mask, Volume):
            raise ValueError("a mask is a volume")
        labels_of(mask)
    except ValueError as error:
        raise InputError(
            Problem(path, "", f"this is not a label mask: {error}.", "give a label mask.")
        ) from error
    return mask


def convert_model(model: Assembly, cache: Cache, stated: StatedFrame | None = None) -> Entry:
    """The entry's value names a GLB to pack, and holds what its manifest gains."""
    frame = assembly_frame(model)
    if stated:
        frame = replace(frame, scale=stated.scale, origin=stated.origin or frame.origin)
    glb = cache.add_blob(assembly_glb(with_visible_points(model), frame), ".glb")
    value = {"glb": glb, "frame": frame.as_json(), "bytes": {}}
    if missing := model.facts.get("missing_points"):
        value["note"] = f"Without {counted(missing, 'invalid point')}"
    if model.unit != "Å" or not model.landmarks.names:
        return Entry(value, (glb,))
    # A measurement on a molecule runs between atoms, also where a cartoon stands for them.
    names = list(map(name_to_publish, model.landmarks.names))
    atoms = {"names": names, "positions": model.landmarks.positions.round(4).tolist()}
    name = cache.add_gzipped(orjson.dumps(atoms), ".bin")
    return Entry(value | {"atoms": name, "bytes": {name: cache.size(name)}}, (glb, name))
