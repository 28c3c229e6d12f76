"""Lists the other files that a scene names, without packing it."""

import re
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from sceneboard.artifacts.formats import GLTF, scene_suffix
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.artifacts.readers.ply_header import read_header
from sceneboard.artifacts.remembering import remember_reading
from sceneboard.artifacts.source import Source
from sceneboard.cache import Cache, Entry
from sceneboard.problems import InputError

_MADE_OF_SEVERAL_FILES = (".obj", ".ply", ".urdf", ".usd", ".usda", ".usdc")
_BEFORE_THE_PATH = re.compile(r"^(package://[^/]*/|file://)?(\.\.?/)*")


def side_files(scene: Path, root: Path, cache: Cache) -> list[Path]:
    """The buffers, textures and meshes in `root` that a scene names. Empty if it cannot be read."""
    with suppress(InputError):
        if scene_suffix(scene) in GLTF:
            return GltfFile(scene, root).linked_files()
        if scene_suffix(scene) == ".ply" and not _names_textures(scene):
            return []
        if scene_suffix(scene) in _MADE_OF_SEVERAL_FILES:
            key = ("side files", str(scene.absolute()))
            return remember_reading(cache, key, Source(scene, root), _read_whole).files
    return []


def collision_meshes(robot: Path) -> set[str]:
    """How the paths of a URDF's collision meshes end. Nothing draws them, so no reader opens them."""
    try:
        meshes = ElementTree.parse(robot).iterfind(".//collision//mesh")
    except (ElementTree.ParseError, OSError, LookupError, ValueError):
        return set()
    return {_BEFORE_THE_PATH.sub("", mesh.get("filename", "").replace("\\", "/")) for mesh in meshes}


def _names_textures(ply: Path) -> bool:
    """The header tells, so that a large cloud need not be read."""
    try:
        return bool(read_header(ply).textures)
    except (ValueError, OSError):
        return False


def _read_whole(source: Source) -> Entry:
    from sceneboard.artifacts.reading import read_asset

    read_asset(source)
    return Entry(None)
