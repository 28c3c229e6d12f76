"""Tells splats from the meshes that share their endings. It reads little, and imports nothing heavy."""

import re
from pathlib import Path

OWN_SUFFIXES = (".splat", ".spz", ".sog")
SHARED_SUFFIXES = (".compressed.ply", ".ply", ".glb", ".gltf")
GLTF_EXTENSION = "KHR_gaussian_splatting"
SOG_INDEX = "meta.json"
_HEADER_BYTES = 2**16
_GLB_HEADER_BYTES = 20

_SPLAT_PROPERTY = re.compile(rb"^\s*property\s+\w+\s+(rot_0|scale_0|packed_position)\s*$", re.MULTILINE)


def holds_splats(path: Path) -> bool:
    """Whether a file or folder is a splat. A PLY or glTF file that cannot be read is not."""
    name = path.name.lower()
    if name.endswith(OWN_SUFFIXES):
        return True
    try:
        if not (name.endswith(SHARED_SUFFIXES) and path.is_file()):
            return not name.endswith(".dicom") and (path / SOG_INDEX).is_file()
        with path.open("rb", buffering=0) as file:
            top = file.read(_GLB_HEADER_BYTES)
            is_glb = top.startswith(b"glTF")
            # A GLB says how long its JSON is, and a large benchmark has 10,000 of them.
            length = int.from_bytes(top[12:16], "little") if is_glb else _HEADER_BYTES
            top += file.read(min(length, _HEADER_BYTES))
            if name.endswith(".ply"):
                header = top.lower().partition(b"end_header")[0].replace(b"\r", b"\n")
                found = set(_SPLAT_PROPERTY.findall(header))
                return b"packed_position" in found or found == {b"rot_0", b"scale_0"}
            if not is_glb:
                # An embedded buffer may lie before the meshes or after them.
                file.seek(max(path.stat().st_size - _HEADER_BYTES, 0))
                top += file.read()
            return f'"{GLTF_EXTENSION}:'.encode() in top
    except OSError:
        return False
