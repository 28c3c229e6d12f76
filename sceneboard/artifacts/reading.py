"""Reads a scientific 3D file with its field's own library."""

from collections import Counter
from dataclasses import replace
from importlib import import_module

import numpy as np

from sceneboard.artifacts.formats import FORMATS, GLTF, SCENE_SUFFIXES, scene_suffix
from sceneboard.artifacts.geometry import Assembly, Volume
from sceneboard.artifacts.gltf.limits import MOST_MAGNITUDE
from sceneboard.artifacts.source import Source, within_memory
from sceneboard.problems import InputError, Problem, require_extra


def read_asset(source: Source) -> Assembly | Volume:
    """Read any known 3D format, with the reader that `formats.FORMATS` lists for the file's ending.

    The result is checked: it has something to draw, finite coordinates and a name of its own for each part.
    Its coordinates are the file's, and `source.frame` replaces its `up` and `unit`.
    Raises InputError for an unknown format, a missing extra, or whatever the reader raises.
    """
    with within_memory(source.path):
        asset = _read_gltf(source) if scene_suffix(source.path) in GLTF else _read_other(source)
    if isinstance(asset, Volume):
        return asset
    return replace(asset, up=source.frame.up or asset.up, unit=source.frame.unit or asset.unit)


def _read_gltf(source: Source) -> Assembly:
    from sceneboard.artifacts.readers.gltf import read_gltf

    assembly = read_gltf(source)
    if not assembly.parts:
        raise InputError(Problem(source.path, "", "this has nothing to draw.", "export it with its meshes."))
    return assembly


def _read_other(source: Source) -> Assembly | Volume:
    path = source.path
    kind = FORMATS.get(scene_suffix(path))
    if kind is None:
        raise InputError(
            Problem(path, "", "this is not a known 3D format.", f"use one of {' '.join(SCENE_SUFFIXES)}.")
        )
    require_extra(kind.extra, kind.library, path)
    if not path.is_dir():
        source.use(path)
    module, function = kind.reader.split(".")
    read = getattr(import_module(f"sceneboard.artifacts.readers.{module}"), function)
    try:
        # A damaged file may hold any bits. What is read from it is checked, so numpy need not warn.
        with np.errstate(all="ignore"):
            asset = read(source)
        return _checked_volume(asset) if isinstance(asset, Volume) else _checked_assembly(asset)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # A dozen libraries, whose errors share no base class.
        cause = " ".join(str(error).split())[:300] or type(error).__name__
        fix = "check that it opens in the program that made it, and export it again."
        raise InputError(Problem(path, "", f"this cannot be read: {cause.rstrip('.')}.", fix)) from error


def _checked_assembly(assembly: Assembly) -> Assembly:
    parts = []
    seen: Counter[str] = Counter()
    for part in assembly.parts:
        shapes = tuple(
            shape
            for shape in part.shapes
            if len(shape.positions) and (shape.faces is None or len(shape.faces))
        )
        if not shapes:
            continue
        # Repeated names get a number, so that each part can be selected. An atom's bonds share its name.
        name = part.name
        if part.kind != "bond":
            seen[name] += 1
            name = f"{name} #{seen[name]}" if seen[name] > 1 else name
        parts.append(replace(part, name=name, shapes=shapes))
    if not parts:
        raise ValueError("it holds no geometry")
    if not np.abs([part.transform for part in parts]).max() <= MOST_MAGNITUDE:
        raise ValueError(f"a part's transform is not made of finite numbers within ±{MOST_MAGNITUDE:g}")
    for shape in {shape for part in parts for shape in part.shapes}:
        if not -MOST_MAGNITUDE <= shape.positions.min() <= shape.positions.max() <= MOST_MAGNITUDE:
            raise ValueError(f"a coordinate is not a finite number within ±{MOST_MAGNITUDE:g}")
        if shape.faces is not None and not 0 <= shape.faces.min() <= shape.faces.max() < len(shape.positions):
            raise ValueError("a face refers to a vertex that is not there")
    return replace(assembly, parts=parts)


def _checked_volume(volume: Volume) -> Volume:
    if volume.voxels.ndim != 3 or volume.voxels.dtype.kind not in "uifb" or not volume.voxels.size:
        raise ValueError("it is not a 3D volume with one value for each voxel")
    if not np.isfinite(volume.affine).all() or not np.linalg.det(volume.affine):
        raise ValueError("its voxels have no size or orientation")
    return volume
