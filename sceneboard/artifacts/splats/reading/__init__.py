"""Reads Gaussian splats in any of their formats."""

import struct
import zlib
from dataclasses import replace
from importlib import import_module

import numpy as np

from sceneboard.artifacts.source import Source, within_memory
from sceneboard.artifacts.splats.gaussians import COLUMNS, Splats
from sceneboard.problems import InputError, Problem

_READERS = {".ply": "ply", ".splat": "splat", ".spz": "spz", ".sog": "sog", ".glb": "gltf", ".gltf": "gltf"}
_MALFORMED = (
    ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError, struct.error, zlib.error,
)  # fmt: skip
_MOST_MAGNITUDE = 1e12


def read_splats(source: Source) -> Splats:
    """Read a 3DGS or compressed PLY, .splat, SPZ, SOG (zipped, or a folder) or glTF file.

    Gaussians with a value that is not a number, which training can leave, are counted in `left_out`.
    Raises InputError if the file is damaged or too large.
    """
    path = source.path
    reader = "sog" if path.is_dir() else _READERS[source.use(path).suffix.lower()]
    try:
        with np.errstate(all="ignore"), within_memory(path):
            splats = _usable(import_module(f"{__name__}.{reader}").read(source))
    except _MALFORMED as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        fix = "prune or split it." if "over the limit" in cause else "copy or export it again."
        message = f"this splat cannot be read: {cause[:300].rstrip('.')}."
        raise InputError(Problem(path, "", message, fix)) from error
    return replace(splats, up=source.frame.up or splats.up, unit=source.frame.unit or splats.unit)


def _usable(splats: Splats) -> Splats:
    # A flat Gaussian has a scale of 0, whose logarithm is minus infinity.
    limit = np.log(_MOST_MAGNITUDE)
    np.maximum(splats.log_scales, np.float32(-limit), out=splats.log_scales)
    splats.opacities.clip(0, 1, out=splats.opacities)
    is_usable = splats.log_scales.max(0) < limit
    for name in COLUMNS:
        for row in np.atleast_2d(getattr(splats, name)):
            is_usable &= np.abs(row) < _MOST_MAGNITUDE
    if is_usable.all():
        return splats
    if not is_usable.any():
        raise ValueError("each of its Gaussians has a value that is not a finite number")
    return replace(splats.only(np.flatnonzero(is_usable)), left_out=int((~is_usable).sum()))
