"""Where an output came from: whom to credit, and its original file if the site offers those."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from sceneboard.artifacts.gltf import PackedScene
from sceneboard.artifacts.gltf.reading.file import GltfFile
from sceneboard.cache import NAME_DIGITS, Cache
from sceneboard.model.settings import Credit, Originals
from sceneboard.model.trial import plain_id
from sceneboard.problems import Problems
from sceneboard.site.assets import Assets

ORIGINALS = "originals"


def own_credit(scene: PackedScene | None) -> Credit | None:
    """The notice in a scene's file."""
    return Credit(**scene.credit) if scene and scene.credit else None


def credit_for(path: Path, own: Credit | None, folder: Path, credits: Mapping[str, Credit]) -> Credit | None:
    """The last pattern under `credits` that matches, or else the notice in the file itself."""
    name = plain_id(path.relative_to(folder).as_posix()) if credits else ""
    matches = [credit for pattern, credit in credits.items() if fnmatchcase(name, pattern)]
    return matches[-1] if matches else own


def original_url(
    path: Path, folder: Path, wanted: Originals, cache: Cache, assets: Assets, problems: Problems
) -> str | None:
    """Publish the file as it is, if `originals` asks for that."""
    if not wanted.download and not wanted.viewer:
        return None
    if path.suffix.lower() != ".glb" or GltfFile(path, folder).links():
        problems.note(f"{path} is not offered as an original: only a .glb that needs no other file is.")
        return None
    return assets.add_named(ORIGINALS, cache.file_hash(path)[:NAME_DIGITS] + path.suffix.lower(), path)
