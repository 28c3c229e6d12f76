"""Tells splats from the meshes that share their endings. It reads little, and imports nothing heavy."""

import os
import re
from contextlib import suppress
from pathlib import Path

OWN_SUFFIXES = (".splat", ".spz", ".sog")
SHARED_SUFFIXES = (".compressed.ply", ".ply", ".glb", ".gltf")
GLTF_EXTENSION = "KHR_gaussian_splatting"
SOG_INDEX = "meta.json"
_HEADER_BYTES = 2**16
_GLB_HEADER_BYTES = 20
# A pipe must not be waited for, and Windows would take the bytes for text.
_READING = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)

_SPLAT_PROPERTY = re.compile(rb"^\s*property\s+\w+\s+(rot_0|scale_0|packed_position)\s*$", re.MULTILINE)


def holds_splats(path: Path) -> bool:
    """Whether a file or folder is a splat. A PLY or glTF file that cannot be read is not."""
    name = path.name.lower()
    if name.endswith(OWN_SUFFIXES):
        return True
    if name.endswith(SHARED_SUFFIXES):
        with suppress(OSError):
            return _tells_of_splats(path, is_ply=name.endswith(".ply"))
    return not name.endswith(".dicom") and os.path.isfile(path / SOG_INDEX)  # noqa: PTH113


def _tells_of_splats(path: Path, is_ply: bool) -> bool:
    # A large benchmark has 10,000 scenes, and a file object would take longer than the reading.
    file = os.open(path, _READING)
    try:
        top = os.read(file, _GLB_HEADER_BYTES)
        is_glb = top.startswith(b"glTF")
        json_length = int.from_bytes(top[12:16], "little") if is_glb else _HEADER_BYTES
        top += os.read(file, min(json_length, _HEADER_BYTES))
        if not (is_glb or is_ply):
            # An embedded buffer may lie before the meshes or after them.
            os.lseek(file, max(os.fstat(file).st_size - _HEADER_BYTES, 0), os.SEEK_SET)
            top += os.read(file, _HEADER_BYTES)
    finally:
        os.close(file)
    if is_ply:
        header = top.lower().partition(b"end_header")[0].replace(b"\r", b"\n")
        found = set(_SPLAT_PROPERTY.findall(header))
        return b"packed_position" in found or found == {b"rot_0", b"scale_0"}
    return f'"{GLTF_EXTENSION}:'.encode() in top
